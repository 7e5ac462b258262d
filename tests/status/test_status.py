import json
import os
from datetime import date, timedelta

from povwatch.pipeline import locked_run
from povwatch.serve.presence import Presence
from povwatch.status import report
from tests.small_county import SETTINGS, wave


def status(county):
    outcome = county.cli("status", "--json")
    found = json.loads(outcome.out)
    assert outcome.status == (0 if found["ok"] else 1)
    return found


def kinds(county, group="problems"):
    return [problem["kind"] for problem in status(county)[group]]


def test_status_gives_the_last_run_its_files_and_skipped_stages_even_during_a_run(county):
    assert county.cli("status").status == 2
    county.configure(SETTINGS)
    county.drop("2022.csv", wave(2022))
    assert status(county)["last_run"] is None
    assert status(county)["files"]["waiting"] == 1
    county.run()
    with locked_run(county.workspace):
        found = status(county)
        assert "- Too few households to learn the states" in county.cli("status").out
    assert found["ok"]
    assert found["last_run"].startswith(str(date.today()))
    assert found["files"] == {"accepted": 1, "last_extract": str(date.today()), "waiting": 0}


def test_a_rejected_file_fails_one_run_but_stays_in_status_until_it_is_removed(county):
    county.configure(SETTINGS)
    county.drop("wrong.csv", "nothing,known\n1,2\n")
    assert [county.cli("run").status for _ in range(2)] == [1, 0]
    (problem,) = status(county)["problems"]
    assert "household" in problem["message"]
    (county.workspace.rejected / problem["subject"]).unlink()
    assert status(county)["ok"]


def test_a_late_extract_is_a_warning(county, monkeypatch):
    county.configure(SETTINGS + "[schedule]\nextract_every_days = 30")
    county.drop("2022.csv", wave(2022))
    county.run()
    taken = date.today()
    for days, expected in [(30, []), (31, ["late_extract"])]:

        class Later(date):
            today = staticmethod(lambda days=days: taken + timedelta(days))

        monkeypatch.setattr(report, "date", Later)
        assert kinds(county, "warnings") == expected
        assert status(county)["ok"]


def test_broken_settings_show_before_any_run(county):
    county.configure('language = "zh"\n[schedule]\nevry = "1s"')
    assert kinds(county) == ["settings"]
    assert "没有 schedule.evry 这项设置" in county.cli("status").out


def test_a_daemon_that_vanished_needs_a_person_until_something_else_runs(county):
    county.configure(SETTINGS)
    county.workspace.prepare()
    Presence(county.workspace).show("idle", None, 0)
    assert kinds(county) == []
    record = county.workspace.state / "daemon.json"
    os.utime(record, (record.stat().st_mtime - 600,) * 2)
    assert kinds(county) == ["daemon_lost"]
    county.run()
    assert kinds(county) == []
