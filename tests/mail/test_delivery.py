import email
import email.policy
import io
import json
import zipfile
from datetime import date, timedelta

import pytest

from povwatch.mail import delivery, sending
from povwatch.mail.outbox import utc_now
from povwatch.stage import all_stages
from tests.mail_server import MailServer
from tests.small_county import NORTH, OPERATOR, SETTINGS, SOUTH, mail_section, wave


def start(county, server, extra="", townships=None):
    county.configure(SETTINGS + mail_section(server, extra, townships))
    return county.run()


def text(message):
    return message.get_body(["plain"]).get_content()


def everything_in(message):
    """All that a recipient could read, the workbook unzipped."""
    parts = []
    for part in (part for part in message.walk() if not part.is_multipart()):
        if part.get_filename() == "visits.xlsx":
            with zipfile.ZipFile(io.BytesIO(part.get_content())) as workbook:
                parts += [workbook.read(name).decode() for name in workbook.namelist()]
        else:
            parts.append(part.get_content())
    return "\n".join(parts)


def kinds(run):
    return sorted(problem.kind for problem in run.problems)


def skip_ahead(monkeypatch, **span):
    then = utc_now() + timedelta(**span)
    for module in (delivery, sending):
        monkeypatch.setattr(module, "utc_now", lambda: then)


def test_each_township_gets_its_own_report_once_and_again_only_when_it_changes(ready, server):
    assert start(ready, server).ok
    (north,) = server.to(NORTH)
    assert north["Subject"] == "Hill North, 2022: 4 to visit, 4 new"
    assert [part.get_filename() for part in north.iter_attachments()] == [
        "report.html",
        "visits.xlsx",
    ]
    assert "Village 1: 2 (" in text(north)
    assert "Hill-North-000" not in text(north)
    assert "Hill-North-000" in everything_in(north)
    assert "Hill-South" not in everything_in(north)
    assert "Synthetic Head" not in everything_in(north)

    ready.run()
    ready.run(date.today() + timedelta(days=1))
    assert len(server.messages) == 2

    ready.drop("replace/north.csv", wave(2022, ["North"], poor=5))
    ready.run(date.today() + timedelta(days=1))
    assert [len(server.to(each)) for each in (NORTH, SOUTH, OPERATOR)] == [2, 1, 0]


def test_settings_add_the_names_or_cut_the_mail_to_counts(ready, server):
    start(ready, server, 'contents = "names"', {"North": [NORTH], "South": []})
    (named,) = server.to(NORTH)
    assert "Synthetic Head 0" in everything_in(named)
    assert "visit-sheets.html" in [part.get_filename() for part in named.iter_attachments()]

    ready.configure(SETTINGS + mail_section(server, 'contents = "counts"'))
    ready.run()
    (counts,) = server.to(SOUTH)
    assert list(counts.iter_attachments()) == []
    assert "Open leads: 4" in text(counts)
    assert "Hill-South" not in everything_in(counts)


@pytest.mark.parametrize("step", ["recipient_replies", "data_replies"])
def test_one_refusal_stops_no_other_mail_is_not_retried_and_is_told_once(ready, server, step):
    getattr(server, step)["gone@example.org"] = "554 No such mailbox"
    north = ["a@example.org", "gone@example.org", NORTH]
    run = start(ready, server, townships={"North": north, "South": [SOUTH]})
    assert kinds(run) == kinds(ready.run()) == ["mail_failed"]
    assert not run.ok
    assert server.offered.count("gone@example.org") == 1
    assert [each["To"] for each in server.messages] == ["a@example.org", NORTH, SOUTH, OPERATOR]
    assert "gone@example.org" in text(server.messages[-1])
    assert "554 No such mailbox" in ready.cli("mail").out

    getattr(server, step).clear()
    assert ready.cli("mail", "retry").status == 0
    assert len(server.to("gone@example.org")) == 1


def test_garbage_at_quit_after_acceptance_counts_as_sent(ready, server):
    server.quit_reply = "\x01garbage"
    assert start(ready, server).ok
    assert ready.run().ok
    assert len(server.messages) == 2


def test_a_4xx_is_retried_at_growing_intervals_and_told_when_it_lasts(ready, server, monkeypatch):
    server.recipient_replies[NORTH] = "452 Mailbox full"
    assert kinds(start(ready, server)) == ["mail_waiting"]
    ready.run()
    skip_ahead(monkeypatch, seconds=-60)
    ready.run()
    assert server.offered.count(NORTH) == 2
    assert server.to(OPERATOR) == []

    for hours in range(2, 22, 2):
        skip_ahead(monkeypatch, hours=hours)
        run = ready.run()
    assert kinds(run) == ["mail_stuck"]
    assert len(server.to(OPERATOR)) == 1

    server.recipient_replies.clear()
    skip_ahead(monkeypatch, days=2)
    assert ready.run().ok
    assert len(server.to(NORTH)) == 1


def test_a_retry_after_a_lost_connection_keeps_its_message_id(ready, server):
    server.hang_up_after_data = True
    assert not start(ready, server).ok
    server.hang_up_after_data = False
    assert ready.run().ok
    first, second = server.to(NORTH)
    assert first["Message-ID"] == second["Message-ID"] != server.to(SOUTH)[0]["Message-ID"]


def test_a_newer_report_supersedes_one_that_is_unsent(ready, tmp_path):
    server = MailServer(tmp_path)
    assert "cannot be reached" in start(ready, server).problems[0].message
    ready.drop("replace/north.csv", wave(2022, ["North"], poor=5))
    with server:
        assert ready.run().ok
    assert [each["Subject"] for each in server.to(NORTH)] == ["Hill North, 2022: 5 to visit, 5 new"]
    assert len(server.to(SOUTH)) == 1


def test_a_recipient_taken_off_the_list_gets_nothing_that_was_waiting(ready, tmp_path):
    server = MailServer(tmp_path)
    start(ready, server)
    ready.configure(SETTINGS + mail_section(server, townships={"North": [], "South": [SOUTH]}))
    with server:
        assert ready.run().ok
    assert [each["To"] for each in server.messages] == [SOUTH]


def test_a_name_that_two_counties_share_gets_neither_countys_report(county, server):
    county.drop("2022.csv", wave(2022, ["North"]) + wave(2022, county="Lake"))
    townships = {"North": ["whose@example.org"], "Lake/North": [NORTH], "Suoth": [SOUTH]}
    run = start(county, server, townships=townships)
    county.run()
    assert run.ok
    assert [each["To"] for each in server.messages] == [NORTH, OPERATOR]
    assert server.messages[0]["Subject"].startswith("Lake North")
    for advice in ('"Hill/North" = [', '"South" = [', 'lists "Suoth"'):
        assert advice in text(server.messages[1])


def test_data_without_townships_has_one_report_to_mail(county, server):
    areas = ("county", "township", "village")
    settings = "\n".join(line for line in SETTINGS.splitlines() if not line.startswith(areas))
    county.configure(settings + mail_section(server, townships={"-": [NORTH]}))
    county.drop("2022.csv", wave(2022))
    assert county.run().problems == []
    assert "8 to visit" in server.to(NORTH)[0]["Subject"]


def test_a_township_whose_newest_wave_jumps_is_held_until_released(county, server):
    county.drop("2021.csv", wave(2021, households=100))
    county.drop("2022.csv", wave(2022, ["North"], 50) + wave(2022, ["South"], 100))
    assert "mail_held" in kinds(start(county, server))
    assert county.cli("run").status == 1
    assert [each["To"] for each in server.messages] == [SOUTH, OPERATOR]
    assert 'povwatch release "North"' in text(server.messages[1])

    assert county.cli("release", "South").status == 2
    assert county.cli("release", "North").status == 0
    county.drop("replace/north.csv", wave(2022, ["North"], 50, poor=5))
    assert county.run().ok
    assert len(server.to(NORTH)) == 2


def test_a_setting_holds_every_mailing_and_a_preview_sends_nothing(ready, server):
    start(ready, server, "hold = true")
    assert ready.cli("mail", "preview").status == 0
    previews = sorted((ready.root / "mail-preview").iterdir())
    preview = email.message_from_bytes(previews[0].read_bytes(), policy=email.policy.SMTP)
    assert [each["To"] for each in server.messages] == [OPERATOR]
    assert json.loads(ready.cli("status", "--json").out)["mail"]["held"] == len(previews) == 2

    assert ready.cli("release").status == 0
    assert text(server.to(NORTH)[0]) == text(preview)
    ready.drop("replace/north.csv", wave(2022, ["North"], poor=5))
    assert kinds(ready.run()) == ["mail_held"]
    assert len(server.to(NORTH)) == 1


def test_a_failed_stage_is_told_once_and_holds_lists_until_it_succeeds(county, server, monkeypatch):
    checks = next(stage for stage in all_stages() if stage.name == "checks")
    with monkeypatch.context() as patch:
        patch.setattr(checks.run.replace(":", "."), lambda run: 1 / 0)
        county.configure(SETTINGS + mail_section(server))
        county.drop("2022.csv", wave(2022))
        county.run(may_fail=True)
        county.run(may_fail=True)
    assert [each["To"] for each in server.messages] == [OPERATOR]
    assert "'checks' failed" in text(server.messages[0])
    assert county.run().ok
    assert [each["To"] for each in server.messages] == [OPERATOR, NORTH, SOUTH]


def test_each_rejected_file_is_told_once(ready, server):
    ready.configure(SETTINGS + mail_section(server))
    for name in ("first.csv", "second.csv"):
        ready.drop(name, f"nothing,known\n1,{name}\n")
        ready.run()
        ready.run()
    first, second = map(text, server.to(OPERATOR))
    assert "first.csv" in first
    assert "second.csv" in second
    assert "first.csv" not in second


def test_an_operator_who_cannot_be_reached_starts_no_loop(ready, server):
    server.recipient_replies[OPERATOR] = "550 No such mailbox"
    start(ready, server, townships={"North": [NORTH]})
    for _ in range(4):
        run = ready.run()
    assert server.offered.count(OPERATOR) <= 2
    assert kinds(run) == ["mail_failed", "no_recipient"]


def test_overdue_leads_bring_a_reminder_at_the_set_interval(ready, server):
    start(ready, server, "remind_every_days = 7", {"North": [NORTH], "South": []})
    reminders = []
    for day in (8, 16, 22, 23):
        ready.run(date.today() + timedelta(days=day))
        reminders.append(sum("reminder, 4 overdue" in each["Subject"] for each in server.to(NORTH)))
    assert reminders == [0, 1, 1, 2]
    assert ready.rows("select distinct status from leads where township = 'South'") == [
        ("overdue",)
    ]


def test_a_test_message_checks_the_login_and_never_shows_the_password(county, tmp_path):
    with MailServer(tmp_path, "starttls", "right-secret") as server:
        county.configure(SETTINGS + mail_section(server, 'password_file = "password"'))
        (county.root / "password").write_text("wrong-secret\n")
        refused = county.cli("mail", "test")
        (county.root / "password").write_text("right-secret\n")
        accepted = county.cli("mail", "test", NORTH)
    assert (refused.status, accepted.status) == (1, 0)
    assert "refused the login" in refused.err
    assert "secret" not in refused.out + refused.err + accepted.out + accepted.err
    assert [each["To"] for each in server.messages] == [NORTH]
