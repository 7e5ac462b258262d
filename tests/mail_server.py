"""A real SMTP server on loopback, which keeps what it accepts and can be told to misbehave."""

import email
import email.policy
import socket
import ssl
import time
from email.message import EmailMessage
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


class MailServer:
    def __init__(self, folder: Path, security: str = "none", password: str | None = None):
        self.port = free_port()
        self.security = security
        self.password = password
        self.ca_file = folder / "ca.pem"
        self.messages: list[EmailMessage] = []
        self.raw: list[bytes] = []
        self.arrivals: list[float] = []
        self.offered: list[str] = []
        self.logins: list[tuple[str, str]] = []
        self.recipient_replies: dict[str, str] = {}
        self.data_replies: dict[str, str] = {}
        self.hang_up_after_data = False
        self.quit_reply = "221 Bye"
        self._authority = trustme.CA()
        self._authority.cert_pem.write_to_path(self.ca_file)

    def __enter__(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._authority.issue_cert(HOST).configure_cert(context)
        self._controller = Controller(
            self,
            hostname=HOST,
            port=self.port,
            server_hostname="mail.test",
            ready_timeout=30,
            ssl_context=context if self.security == "tls" else None,
            tls_context=context if self.security == "starttls" else None,
            require_starttls=self.security == "starttls",
            authenticator=self._authenticate,
            auth_required=bool(self.password),
            auth_require_tls=self.security == "starttls",
        )
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    def to(self, recipient: str) -> list[EmailMessage]:
        return [message for message in self.messages if message["To"] == recipient]

    def _authenticate(self, server, session, envelope, mechanism, login):
        self.logins.append((login.login.decode(), login.password.decode()))
        return AuthResult(success=login.password.decode() == self.password, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.offered.append(address)
        if address in self.recipient_replies:
            return self.recipient_replies[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (recipient,) = envelope.rcpt_tos
        if recipient in self.data_replies:
            return self.data_replies[recipient]
        self.raw.append(envelope.content)
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        self.arrivals.append(time.monotonic())
        if self.hang_up_after_data:
            server.transport.abort()
        return "250 OK"

    async def handle_QUIT(self, server, session, envelope):
        return self.quit_reply
