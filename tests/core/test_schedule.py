"""Stages that run side by side."""

import re
import threading
from collections import defaultdict

import pytest

from povwatch.database import Database
from povwatch.demo.workspace import make_demo
from povwatch.pipeline import stages
from povwatch.stage import Stage, all_stages, sources_of
from povwatch.staging.evaluation import division_by_zero_unknown
from povwatch.workspace import Workspace
from tests.county import County
from tests.township import DAY, SETTINGS, wave


def earlier_than(stage):
    sources = sources_of(stage, all_stages())
    return {stage}.union(*map(earlier_than, sources))


def test_no_stage_names_a_relation_that_may_be_half_written(tmp_path, monkeypatch):
    named, scratch, at_work = defaultdict(set), defaultdict(set), threading.local()

    def noting(method):
        def noted(db, sql, *parameters):
            sql_alone = re.sub(r"--.*|'[^']*'", "", sql)
            own = re.findall(r"(\w+) as (?:not )?(?:materialized )?\(", sql_alone)
            read = re.findall(r"(?:from|join) (\w+)\b(?!\.)", sql_alone)
            stage = getattr(at_work, "stage", None)
            scratch[stage] |= set(re.findall(r"temp (?:table|view) (\w+)", sql_alone))
            named[stage] |= set(read) - set(own) - scratch[stage]
            return method(db, sql, *parameters)

        return noted

    def run_stage(run, stage, *others, real=stages.run_stage):
        at_work.stage = stage
        return real(run, stage, *others)

    for method in ("execute", "query", "value", "query_frame"):
        monkeypatch.setattr(Database, method, noting(getattr(Database, method)))
    monkeypatch.setattr(stages, "run_stage", run_stage)
    make_demo(Workspace(tmp_path / "made"), 300)
    County(tmp_path / "made").run()
    unsafe = {
        (stage.name, name)
        for stage in all_stages()
        for other in {*all_stages()} - earlier_than(stage)
        for name in named[stage].intersection(other.writes)
    }
    assert all(named[stage] for stage in all_stages())
    assert unsafe == set()


@pytest.fixture
def beside_staging(county, monkeypatch):
    """Runs `staging`, and after it only the given functions."""

    def run(*functions, settings=""):
        chosen = [stage for stage in all_stages() if not stage.reads]
        for name, function in zip(("checks", "jumps"), functions, strict=True):
            monkeypatch.setitem(globals(), name, function)
            chosen.append(Stage(name, f"{__name__}:{name}", reads=("households",)))
        monkeypatch.setattr(stages, "all_stages", lambda: chosen)
        county.configure(SETTINGS + settings)
        county.drop("a.csv", wave(2023))
        return county.run(DAY)

    return run


def test_stages_at_work_together_share_no_scratch_setting_or_problem(beside_staging, county):
    both = threading.Barrier(2, timeout=20)

    def lenient(run):
        with division_by_zero_unknown(run.db):
            run.db.execute("create temp table own as select 1 / 0 as ratio")
            both.wait()
            both.wait()
        run.problem("note", "lenient", str(run.db.value("from own")), needs_person=False)

    def plain(run):
        both.wait()
        run.db.execute("create temp table own as select 1 / 0 as ratio")
        run.problem("note", "plain", str(run.db.value("from own")), needs_person=False)
        both.wait()

    run = beside_staging(lenient, plain)
    notes = [(each.subject, each.message) for each in run.problems]
    assert notes == [("lenient", "None"), ("plain", "inf")]
    assert county.value("select count(*) from stages where problems like '%plain%'") == 1


def test_an_interruption_stops_the_other_stage_and_publishes_nothing(beside_staging, county):
    both = threading.Barrier(2, timeout=20)

    def endless(run):
        both.wait()
        while True:
            run.db.execute("select 1")

    def interrupted(run):
        both.wait()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        beside_staging(endless, interrupted)
    assert not county.workspace.published.exists()


def test_under_a_memory_limit_stages_take_turns(beside_staging):
    threads = []

    def note(run):
        threads.append(threading.current_thread())
        threading.Event().wait(0.2)

    beside_staging(note, note, settings='[resources]\nmemory_limit = "1GB"')
    assert threads[0] is threads[1]
