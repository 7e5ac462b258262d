import re
import subprocess
import sys
from datetime import timedelta

import duckdb
import pytest
from filelock import FileLock

from povwatch.pipeline import opening
from povwatch.pipeline.next_copy import NextCopy
from povwatch.stage import all_stages
from tests.county import County
from tests.pathways.panels import PLANTED, planted
from tests.township import DAY, SETTINGS, wave


@pytest.fixture(scope="module")
def two_waves(tmp_path_factory):
    county = County(tmp_path_factory.mktemp("two_waves"))
    county.configure(SETTINGS)
    county.drop("a.csv", wave(2022) + wave(2023))
    county.run(DAY)
    return county


@pytest.fixture
def ran(county, two_waves):
    return county.copy_from(two_waves)


def stages_last_run(county):
    return county.value("select stages from runs order by run_id desc limit 1")


def test_every_relation_that_a_stage_reads_has_one_writer():
    written = [name for stage in all_stages() for name in stage.writes]
    assert len(written) == len(set(written))
    assert {name for stage in all_stages() for name in stage.reads} <= set(written)


def test_an_idle_run_publishes_nothing_and_loads_nothing_heavy(ran):
    files = [ran.workspace.published, *ran.workspace.out.rglob("*")]
    before = [(path.stat().st_ino, path.stat().st_mtime_ns) for path in files]
    script = f"""
import datetime, sys
from povwatch.pipeline import run_once
from povwatch.workspace import Workspace
assert run_once(Workspace.current(), {DAY!r}).ok
print(sorted({{"polars", "xgboost", "numba", "sklearn", "scipy"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
    assert [(path.stat().st_ino, path.stat().st_mtime_ns) for path in files] == before


def test_a_correction_loads_none_of_the_libraries_that_only_fitting_needs(county):
    rows = planted(300)
    county.configure(PLANTED)
    county.drop("a.csv", rows)
    county.run()
    county.drop("b.csv", [rows[-1] | {"income": 1}])
    command = [sys.executable, "-X", "importtime", "-m", "povwatch", "run"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "xgboost.core" in imports
    assert not re.findall(r"sklearn\.utils|scipy\.stats|scipy\.optimize", imports)


def test_evaluate_has_scikit_learn_though_a_run_goes_without(county):
    county.configure(PLANTED)
    county.drop("a.csv", planted(200))
    county.run()
    command = [sys.executable, "-m", "povwatch", "evaluate", "--only", "classifiers"]
    subprocess.run([*command, "--repeats", "1"], check=True)
    assert "Random forest" in (county.workspace.out / "evaluation.html").read_text()


def test_a_setting_reruns_only_the_stages_that_depend_on_it(ran):
    ran.configure(SETTINGS + "[leads]\nbudget = 0.2")
    ran.run(DAY)
    assert stages_last_run(ran) == ["leads", "reports"]


def test_a_failed_stage_is_emptied_and_retried_while_the_others_go_on(ran, monkeypatch):
    def broken(run):
        raise ValueError("a cell said Head-N00")

    ran.drop("b.csv", wave(2024, {"N10": {"unsafe_house": "yes"}}))
    with monkeypatch.context() as patch:
        patch.setattr("povwatch.forecast.job.forecast", broken)
        outcome = ran.cli("run")
    assert outcome.status == 1
    assert "Head-N00" not in outcome.err + ran.cli("status", "--json").out
    assert "Traceback" not in outcome.err
    assert ran.value("select count(*) from forecasts") == 0
    assert ran.value("select max(year) from poverty_measures") == 2024
    assert ran.rows("select household_id from leads") == [("N10",)]
    assert "may be incomplete" in (ran.workspace.out / "North" / "index.html").read_text()

    assert ran.cli("run").status == 0
    assert ran.value("select count(*) from forecasts") == 20
    assert "may be incomplete" not in (ran.workspace.out / "North" / "index.html").read_text()


def test_a_stage_that_only_fails_again_costs_no_copy_of_the_database(ran, monkeypatch):
    monkeypatch.setattr("povwatch.forecast.job.forecast", None)
    ran.drop("b.csv", wave(2024))
    ran.run(DAY, may_fail=True)
    begun = []
    monkeypatch.setattr(NextCopy, "begin", lambda copy: begun.append(copy))
    assert not ran.run(DAY, may_fail=True).ok and not begun
    ran.run(DAY + timedelta(1), may_fail=True)
    assert begun


def test_an_open_lead_keeps_its_date_through_a_failure_to_place_households(ran, monkeypatch):
    unsafe = {"N10": {"unsafe_house": "yes"}}
    ran.drop("b.csv", wave(2024, unsafe))
    ran.run(DAY)
    ran.drop("c.csv", wave(2025, unsafe))
    with monkeypatch.context() as patch:
        patch.setattr("povwatch.leads.standing.update_standing", None)
        assert not ran.run(DAY + timedelta(5), may_fail=True).ok
    ran.run(DAY + timedelta(6))
    assert ran.value("select raised_on from leads where household_id = 'N10'") == DAY


def test_reports_that_cannot_be_written_do_not_pass_for_current(ran, monkeypatch):
    monkeypatch.setattr("povwatch.reports.townships.Figures", None)
    ran.drop("b.csv", wave(2024))
    assert not ran.run(DAY, may_fail=True).ok
    assert "may be out of date" in (ran.workspace.out / "index.html").read_text()


def test_too_little_data_is_a_result_with_a_reason(county):
    county.configure(SETTINGS)
    county.drop("a.csv", wave(2023))
    assert county.cli("run").status == 0
    reason = county.value(
        "select reason from stages where stage = 'dynamics' and status = 'skipped'"
    )
    assert reason in county.cli("status").out
    assert reason in (county.workspace.out / "North" / "index.html").read_text()


def test_a_second_run_in_one_workspace_is_refused(ran, monkeypatch):
    monkeypatch.setattr(opening, "LOCK_WAIT_SECONDS", 0)
    with FileLock(ran.workspace.lock_file):
        outcome = ran.cli("run")
    assert (outcome.status, "another povwatch run" in outcome.err) == (1, True)


def test_derived_files_that_are_lost_or_damaged_are_made_again(ran):
    before = ran.rows("from poverty_measures order by all")
    ran.workspace.published.unlink()
    ran.workspace.results.write_bytes(b"damaged" * 1000)
    ran.run(DAY)
    assert ran.rows("from poverty_measures order by all") == before


def test_an_analysts_own_changes_never_reach_the_next_publication(ran):
    with duckdb.connect(ran.workspace.published) as analyst:
        analyst.execute("pragma disable_checkpoint_on_shutdown; delete from households")
    ran.drop("b.csv", wave(2024))
    ran.run(DAY)
    assert ran.value("select count(*) from households") == 60
