"""Sends what is due. A mail is marked as sent only after the server has taken it."""

from collections import deque
from datetime import UTC, timedelta

from povwatch.database import Row
from povwatch.leads.ledger import mark_reported
from povwatch.logs import event
from povwatch.mail.letters import notice_letter, township_letter
from povwatch.mail.message import Letter, address_letter
from povwatch.mail.outbox import Area, area_of, utc_now
from povwatch.mail.server import sending_digest, server_of
from povwatch.mail.transport import Connection, Deferred, MailFailure, Refused, Unavailable
from povwatch.retries import back_off
from povwatch.run import Run
from povwatch.settings.mail import MailSettings


def send_all(run: Run, mail: MailSettings, due: list[Row], routes: dict[Area, Row]) -> None:
    waiting = deque(due)
    try:
        with Connection(server_of(mail, run.workspace)) as connection:
            # No workbook is built for a server that is not there.
            connection.open()
            while waiting:
                _send(run, mail, connection, waiting[0], routes)
                waiting.popleft()
    except Unavailable as failure:
        with run.db.transaction():
            for row in waiting:
                _record_failure(run, mail, row, failure)


def _send(
    run: Run, mail: MailSettings, connection: Connection, row: Row, routes: dict[Area, Row]
) -> None:
    try:
        letter, written = _letter(run, mail, row, routes), row["queued_at"].replace(tzinfo=UTC)
        connection.send(
            address_letter(letter, mail.mailbox, row["recipient"], row["token"].hex, written)
        )
    except (Deferred, Refused) as failure:
        _record_failure(run, mail, row, failure)
        return
    if row["kind"] == "report":
        mark_reported(run, area_of(row))
    run.db.run("mail/record_sent", mail_id=row["mail_id"], now=utc_now())
    event("mail_sent", mail_id=row["mail_id"], kind=row["kind"])


def _letter(run: Run, mail: MailSettings, row: Row, routes: dict[Area, Row]) -> Letter:
    if row["kind"] == "notice":
        return notice_letter(run.workspace, run.say, row["problems"])
    report = routes[area_of(row)] | {"new_leads": row["new_leads"]}
    try:
        return township_letter(run, mail, row["kind"], report)
    except OSError as error:
        raise Deferred("attachment", str(error)) from None


def _record_failure(run: Run, mail: MailSettings, row: Row, failure: MailFailure) -> None:
    run.db.run(
        "mail/record_failure",
        mail_id=row["mail_id"],
        status="failed" if isinstance(failure, Refused) else "pending",
        due_at=utc_now() + timedelta(seconds=back_off(row["attempts"] + 1)),
        settings=sending_digest(mail),
        cause=failure.cause,
        detail=failure.detail,
    )
