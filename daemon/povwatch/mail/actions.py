"""What an officer can do with the mail by hand."""

import uuid
from datetime import UTC, datetime
from email.message import EmailMessage
from pathlib import Path

from povwatch.errors import PovwatchError, UsageError
from povwatch.files import private_folder, write_atomically
from povwatch.mail.letters import township_letter, trial_letter
from povwatch.mail.message import Letter, address_letter
from povwatch.mail.outbox import open_routes
from povwatch.mail.problems import explain
from povwatch.mail.server import server_of
from povwatch.mail.transport import Connection, MailFailure
from povwatch.messages import Translator
from povwatch.run import Run
from povwatch.settings import Settings
from povwatch.settings.mail import MailSettings, checked_address
from povwatch.workspace import Workspace

PREVIEW_FOLDER = "mail-preview"


def mail_settings(settings: Settings) -> MailSettings:
    if settings.mail is None:
        raise UsageError("mail.not_set_up")
    return settings.mail


def release(run: Run, township: str | None) -> int:
    """Frees held mail, and says how many messages that was."""
    freed = len(run.db.rows("mail/release", township=township))
    if township and not freed:
        raise UsageError("mail.release.not_held", township=township)
    return freed


def retry(run: Run) -> int:
    """Makes refused and waiting mail due now, and says how many messages that was."""
    return len(run.db.rows("mail/retry", settings=""))


def history(run: Run) -> list[str]:
    """A line for each recent or unsent mail."""
    lines = []
    for row in run.db.rows("mail/history"):
        what = run.say(f"mail.kind.{row['kind']}", place=row["area"] or "-")
        state = run.say(f"mail.status.{row['status']}")
        cells = [f"#{row['mail_id']}", row["queued_on"], state, row["recipient"], what]
        lines.append("  ".join(map(str, filter(None, [*cells, row["detail"]]))))
    return lines


def preview(run: Run) -> list[Path]:
    """Writes each recipient's report as it would be mailed now. The outbox is not touched."""
    mail = mail_settings(run.settings)
    routes = open_routes(run, mail)
    if not routes:
        raise PovwatchError("mail.preview.no_reports")
    folder = private_folder(run.workspace.root / PREVIEW_FOLDER)
    for stale in folder.glob("*.eml"):
        stale.unlink()
    paths: list[Path] = []
    for route in (route for route in routes.values() if route["recipients"]):
        letter = township_letter(run, mail, "report", route)
        for recipient in route["recipients"]:
            paths.append(folder / f"{len(paths) + 1:03}-{Path(route['folder']).name}.eml")
            write_atomically(paths[-1], _addressed(letter, mail, recipient).as_bytes())
    return paths


def send_test(workspace: Workspace, settings: Settings, address: str | None) -> list[str]:
    """Mails a line to the address, or else to the operators, and says to whom."""
    mail, say = mail_settings(settings), Translator(settings.language)
    try:
        recipients = [checked_address(address)] if address else mail.operator
    except ValueError:
        recipients = []
    if not recipients:
        raise UsageError("mail.test.no_address")
    try:
        send_now(workspace, mail, trial_letter(say), recipients)
    except MailFailure as failure:
        why = explain(say, failure.cause, failure.detail)
        raise PovwatchError("mail.test.failed", host=mail.host, why=why) from None
    return recipients


def send_now(workspace: Workspace, mail: MailSettings, letter: Letter, to: list[str]) -> None:
    """Sends past the outbox, and so needs no store."""
    with Connection(server_of(mail, workspace)) as connection:
        for recipient in to:
            connection.send(_addressed(letter, mail, recipient))


def _addressed(letter: Letter, mail: MailSettings, recipient: str) -> EmailMessage:
    return address_letter(letter, mail.mailbox, recipient, uuid.uuid4().hex, datetime.now(UTC))
