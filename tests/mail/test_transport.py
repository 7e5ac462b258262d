from dataclasses import replace
from datetime import UTC, datetime
from email.headerregistry import Address

import pytest

from povwatch.mail.message import Attachment, Letter, address_letter
from povwatch.mail.transport import Connection, Deferred, Refused, Server, Unavailable
from tests.mail_server import HOST, MailServer

pytestmark = pytest.mark.filterwarnings("ignore::Warning:aiosmtpd")

NORTH = "north@example.org"
SENDER = Address("返贫监测", addr_spec="povwatch@example.org")


def client(server: MailServer, **changes) -> Connection:
    usual = Server(HOST, server.port, server.security, server.ca_file, "me", server.password, 10, 0)
    return Connection(replace(usual, **changes))


def message(subject="Report", recipient=NORTH):
    page = Attachment("report.html", "text/html", "<p>北乡</p>".encode())
    letter = Letter(subject, "北乡", "<p>北乡</p>", (page,))
    return address_letter(letter, SENDER, recipient, "token", datetime(2024, 1, 1, tzinfo=UTC))


def failure(server, kind, **changes):
    with client(server, **changes) as connection, pytest.raises(kind) as raised:
        connection.send(message())
    assert server.messages == []
    return raised.value


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_mail_goes_over_verified_tls_after_a_login(tmp_path, security):
    with MailServer(tmp_path, security, "secret") as server, client(server) as connection:
        connection.send(message())
    assert server.logins == [("me", "secret")]
    (received,) = server.messages
    assert received["Message-ID"] == "<token@example.org>"
    assert next(received.iter_attachments()).get_content() == "<p>北乡</p>"


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_an_untrusted_certificate_gets_neither_password_nor_mail(tmp_path, security):
    with MailServer(tmp_path, security, "secret") as server:
        assert failure(server, Unavailable, ca_file=None).cause == "certificate"
    assert server.logins == []


def test_a_trusted_certificate_for_another_host_is_not_accepted(tmp_path):
    with MailServer(tmp_path, "starttls") as server:
        assert failure(server, Unavailable, host="localhost").cause == "certificate"


@pytest.mark.parametrize(
    ("security", "cause"),
    [("starttls", "no_starttls"), ("tls", "handshake"), ("none", "password_in_clear")],
)
def test_a_server_without_tls_never_sees_the_password(tmp_path, security, cause):
    with MailServer(tmp_path, "none", "secret") as server:
        assert failure(server, Unavailable, security=security).cause == cause
    assert server.logins == []


@pytest.mark.parametrize(
    ("password", "cause"),
    [("wrong", "login"), (None, "login_required"), ("密码", "password_not_ascii")],
)
def test_a_failed_login_is_not_held_against_the_message(tmp_path, password, cause):
    with MailServer(tmp_path, "starttls", "secret") as server:
        assert failure(server, Unavailable, password=password).cause == cause


@pytest.mark.parametrize("step", ["recipient_replies", "data_replies"])
@pytest.mark.parametrize(
    ("reply", "kind"), [("451 Later", Deferred), ("421 Closing", Deferred), ("554 No", Refused)]
)
def test_the_next_message_goes_out_after_a_4xx_or_5xx(tmp_path, step, reply, kind):
    with MailServer(tmp_path) as server, client(server) as connection:
        getattr(server, step)[NORTH] = reply
        with pytest.raises(kind, match=reply):
            connection.send(message())
        connection.send(message(recipient="south@example.org"))
    assert [received["To"] for received in server.messages] == ["south@example.org"]


def test_a_chinese_sender_has_only_its_name_encoded(tmp_path):
    with MailServer(tmp_path) as server, client(server) as connection:
        connection.send(message())
    assert b"From: =?utf-8?b?6L+U6LSr55uR5rWL?= <povwatch@example.org>\r\n" in server.raw[0]
    assert server.raw[0].isascii()


@pytest.mark.parametrize("name", ["North\r\nBcc: x@example.org", "=?utf-8?q?=0ABcc:_x?= North"])
def test_a_township_name_stays_text_in_the_subject(tmp_path, name):
    with MailServer(tmp_path) as server, client(server) as connection:
        connection.send(message(subject=name))
    assert server.messages[0]["Bcc"] is None
    assert "Bcc:" in server.messages[0]["Subject"]


def test_sending_is_paced(tmp_path):
    with MailServer(tmp_path) as server, client(server, pause=0.4) as connection:
        for _ in range(4):
            connection.send(message())
    assert server.arrivals[-1] - server.arrivals[0] > 0.8
