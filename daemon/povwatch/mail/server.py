"""The mail server as the settings and the environment describe it."""

import os

from povwatch.digests import digest
from povwatch.mail.transport import Server, Unavailable
from povwatch.settings.mail import PORTS, MailSettings
from povwatch.workspace import Workspace

PASSWORD_VARIABLE = "POVWATCH_SMTP_PASSWORD"


def server_of(mail: MailSettings, workspace: Workspace) -> Server:
    return Server(
        host=mail.host,
        port=mail.port or PORTS[mail.security],
        security=mail.security,
        ca_file=workspace.root / mail.ca_file if mail.ca_file else None,
        username=mail.username or mail.mailbox.addr_spec,
        password=os.environ.get(PASSWORD_VARIABLE) or _stored_password(mail, workspace),
        timeout=mail.timeout_seconds,
        pause=60 / mail.per_minute,
    )


def sending_digest(mail: MailSettings) -> str:
    """Changes with the settings that could make a failed message go through."""
    return digest(mail.model_dump(exclude={"operator", "townships", "hold", "remind_every_days"}))


def _stored_password(mail: MailSettings, workspace: Workspace) -> str | None:
    if not mail.password_file:
        return None
    path = workspace.root / mail.password_file
    try:
        return path.read_text(encoding="utf-8-sig").strip("\r\n")
    except (OSError, UnicodeDecodeError):
        raise Unavailable("password_file", str(path)) from None
