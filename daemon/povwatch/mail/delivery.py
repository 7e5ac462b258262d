"""The last step of a run: queue, send, and tell the operator."""

from collections import Counter
from dataclasses import asdict
from datetime import UTC

from povwatch.database import Row
from povwatch.failures import contained
from povwatch.mail import outbox
from povwatch.mail.outbox import Area, area_of, utc_now
from povwatch.mail.problems import outbox_problems, route_problems
from povwatch.mail.server import sending_digest
from povwatch.run import Problem, Run
from povwatch.settings.mail import MailSettings
from povwatch.status.standing import standing_problems

PASSING = ("waiting", "mail_waiting")
"""Problems that usually end by themselves, and are worth no mail."""


def deliver(run: Run) -> None:
    mail = run.settings.mail
    if mail is None:
        return
    routes: dict[Area, Row] = {}
    found: list[Problem] = []
    run.db.run("mail/retry", settings=sending_digest(mail))
    # The operator must hear of it even when the townships' mail is what broke.
    with contained(run, "mail"):
        if routes := outbox.open_routes(run, mail):
            outbox.queue_reports(run, mail)
            outbox.report_by_folder(run, routes)
            _send_due(run, mail, routes, notices=False)
        found += route_problems(run, mail, routes)
    found += outbox_problems(run, run.db.rows("mail/unsent"), routes)
    news = [each for each in standing_problems(run) + found if each.kind not in PASSING]
    outbox.queue_notice(run, mail, news)
    _send_due(run, mail, routes, notices=True)

    unsent = run.db.rows("mail/unsent")
    for problem in [*route_problems(run, mail, routes), *outbox_problems(run, unsent, routes)]:
        run.problem(**asdict(problem))
    run.details["mail"] = _summary(run, unsent, routes)


def _sendable(unsent: list[Row], routes: dict[Area, Row]) -> list[Row]:
    pending = (row for row in unsent if row["status"] == "pending")
    return [row for row in pending if row["kind"] == "notice" or area_of(row) in routes]


def _send_due(run: Run, mail: MailSettings, routes: dict[Area, Row], notices: bool) -> None:
    now = utc_now()
    due = [
        row
        for row in _sendable(run.db.rows("mail/unsent"), routes)
        if (row["kind"] == "notice") == notices and (row["due_at"] or now) <= now
    ]
    if due:
        from povwatch.mail.sending import send_all

        send_all(run, mail, due, routes)


def _summary(run: Run, unsent: list[Row], routes: dict[Area, Row]) -> dict[str, object]:
    counts = Counter(row["status"] for row in unsent)
    retries = [row["due_at"] for row in _sendable(unsent, routes) if row["due_at"]]
    return {
        "sent": run.db.value("select count(*) from store.outbox where status = 'sent'"),
        **{status: counts[status] for status in ("pending", "held", "failed")},
        "next_attempt": min(retries).replace(tzinfo=UTC).isoformat() if retries else None,
    }
