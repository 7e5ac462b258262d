import pytest

from povwatch.errors import UsageError
from povwatch.settings import parse_settings

MAIL = '[mail]\nhost = "127.0.0.1"\n'
SENDER = 'sender = "povwatch@example.org"\n'


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (MAIL + 'sender = "povwatch"', "mail.sender"),
        (MAIL + 'sender = "A\\nBcc: b@example.org <a@example.org>"', "mail.sender"),
        (MAIL + SENDER + 'operator = ["a@example.org, b@example.org"]', "mail.operator"),
        (MAIL + SENDER + 'townships = { North = ["north＠example.org"] }', "mail.townships.North"),
        (MAIL + SENDER + 'security = "none"\nusername = "me"', "a login needs"),
        ('[schedule]\nevery = "0s"', "schedule.every"),
        ('[schedule]\nevery = "5"', "schedule.every"),
        ('[schedule]\ncron = "0 7 31 2 *"', "schedule.cron"),
        ('[schedule]\nevery = "5m"\ncron = "0 7 * * *"', "either every or cron"),
        ('[schedule]\ntimezone = "Beijing"', "schedule.timezone"),
        ('[schedule]\nheartbeat = "monitor"', "schedule.heartbeat"),
    ],
)
def test_a_bad_mail_or_schedule_setting_is_named(text, key):
    with pytest.raises(UsageError, match=key):
        parse_settings(text)


def test_tls_is_the_default_and_port_465_starts_with_it():
    assert parse_settings(MAIL + SENDER).mail.security == "starttls"
    assert parse_settings(MAIL + SENDER + "port = 465").mail.security == "tls"


def test_a_sender_may_have_a_name():
    mailbox = parse_settings(MAIL + 'sender = "县返贫监测 <povwatch@example.org>"').mail.mailbox
    assert (mailbox.display_name, mailbox.addr_spec) == ("县返贫监测", "povwatch@example.org")
