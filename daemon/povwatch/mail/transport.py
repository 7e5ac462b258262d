"""SMTP, with each failure sorted by what should happen next."""

import smtplib
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import EmailMessage
from pathlib import Path
from typing import Literal, Self

from povwatch.mail.message import one_line

LOGIN_REQUIRED = 530
REPLY_LENGTH = 200


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Literal["starttls", "tls", "none"]
    ca_file: Path | None
    username: str
    password: str | None = field(repr=False)
    timeout: float
    pause: float


class MailFailure(Exception):
    """`cause` names a message under `mail.cause`; `detail` is what the other side said."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = one_line(detail)[:REPLY_LENGTH]


class Unavailable(MailFailure):
    """No message can be sent now, through no fault of any message."""


class Deferred(MailFailure):
    """This message may go through later."""


class Refused(MailFailure):
    """This message will never go through."""


class Connection:
    """Connects at the first message, and again after a connection is lost."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._smtp: smtplib.SMTP | None = None
        self._next_turn = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._smtp:
            # What was accepted stays accepted, whatever the server makes of QUIT.
            with suppress(OSError):
                self._smtp.quit()
        self._drop()

    def open(self) -> smtplib.SMTP:
        self._smtp = self._smtp or _connect(self._server)
        return self._smtp

    def send(self, message: EmailMessage) -> None:
        """Return once the server has taken the message for its one recipient."""
        time.sleep(max(0.0, self._next_turn - time.monotonic()))
        self._next_turn = time.monotonic() + self._server.pause
        smtp = self.open()
        try:
            smtp.send_message(message)
        except OSError as error:
            self._drop()
            raise _sorted(error) from None

    def _drop(self) -> None:
        if self._smtp:
            self._smtp.close()
        self._smtp = None


def _sorted(error: OSError) -> MailFailure:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, reply),) = error.recipients.values()
        error = smtplib.SMTPResponseException(code, reply)
    if not isinstance(error, smtplib.SMTPResponseException):
        return Deferred("lost", _describe(error))
    if error.smtp_code == LOGIN_REQUIRED:
        return Unavailable("login_required", _describe(error))
    if 500 <= error.smtp_code < 600:
        return Refused("refused", _describe(error))
    return Deferred("deferred", _describe(error))


def _connect(server: Server) -> smtplib.SMTP:
    if server.password and server.security == "none":
        raise Unavailable("password_in_clear")
    try:
        trust = ssl.create_default_context(cafile=server.ca_file)
    except OSError:
        raise Unavailable("ca_file", str(server.ca_file)) from None
    smtp = None
    try:
        smtp = _dial(server, trust)
        if server.security == "starttls":
            smtp.starttls(context=trust)
        if server.password:
            _log_in(smtp, server.username, server.password)
    except (OSError, Unavailable) as error:
        if smtp:
            smtp.close()
        raise _unavailable(error) from None
    return smtp


def _dial(server: Server, trust: ssl.SSLContext) -> smtplib.SMTP:
    # Left to itself smtplib looks up this machine's name, which stalls where there is no DNS.
    where = server.host, server.port, "[127.0.0.1]"
    if server.security == "tls":
        return smtplib.SMTP_SSL(*where, timeout=server.timeout, context=trust)
    return smtplib.SMTP(*where, timeout=server.timeout)


def _log_in(smtp: smtplib.SMTP, username: str, password: str) -> None:
    if not (username + password).isascii():
        raise Unavailable("password_not_ascii")
    try:
        smtp.login(username, password)
    except smtplib.SMTPNotSupportedError:
        raise Unavailable("no_login") from None
    except smtplib.SMTPResponseException as error:
        # Only the code is kept, because a reply may quote what was sent.
        raise Unavailable("login", str(error.smtp_code)) from None


def _unavailable(error: OSError | Unavailable) -> Unavailable:
    match error:
        case Unavailable():
            return error
        case ssl.SSLCertVerificationError():
            return Unavailable("certificate", error.verify_message)
        case ssl.SSLError():
            return Unavailable("handshake", error.reason or "")
        case smtplib.SMTPNotSupportedError():
            return Unavailable("no_starttls")
    return Unavailable("unreachable", _describe(error))


def _describe(error: OSError) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        reply = error.smtp_error
        text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        return f"{error.smtp_code} {text}"
    return error.strerror or str(error)
