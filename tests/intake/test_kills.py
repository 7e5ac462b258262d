import random
import subprocess
import sys
import time

from povwatch.intake.inbox import take_in
from povwatch.intake.rows import open_rows
from povwatch.pipeline import locked_run
from tests.county import County
from tests.intake.desk import SETTINGS

CHILD = """
import pathlib, sys
import povwatch.intake.batch
from povwatch.intake.inbox import take_in
from povwatch.pipeline import locked_run
from povwatch.workspace import Workspace
with locked_run(Workspace(pathlib.Path(sys.argv[1]))) as run:
    print(flush=True)
    take_in(run)
    print(flush=True)
"""
FILES = {
    "2023/a.csv": "household,income\nA1,1\nA2,2\n",
    "2023/b.csv": "household,income\nA2,3\nA3,3\n",
    "2023/bad.csv": "family\n1\n",
}


def _start(folder):
    county = County(folder)
    county.configure(SETTINGS)
    for name, content in FILES.items():
        county.drop(name, content)
    child = subprocess.Popen([sys.executable, "-c", CHILD, folder], stdout=subprocess.PIPE)
    child.stdout.readline()
    return county.workspace, child


def test_a_kill_at_any_moment_loses_no_file_and_takes_none_twice(tmp_path):
    _, child = _start(tmp_path / "timed")
    with child:
        began = time.monotonic()
        child.stdout.readline()
        span = time.monotonic() - began
    rng = random.Random(0)
    for trial in range(4):
        workspace, child = _start(tmp_path / str(trial))
        with child:
            time.sleep(span * (trial + rng.random()) / 4)
            child.kill()
        with locked_run(workspace) as run:
            take_in(run)
            open_rows(run)
            assert run.db.value("select list(income order by income) from household_rows") == [1, 3]
            assert run.db.value("select list(batch) from store.extracts") == [1, 1, 1]
        kept = [*workspace.archive.glob("*/*.csv"), *workspace.rejected.glob("*.csv")]
        assert sorted(path.read_text() for path in kept) == sorted(FILES.values())
        assert not list(workspace.inbox.rglob("*.csv"))


DYING = """
import os, pathlib, sys
from povwatch.intake import batch
from povwatch.pipeline import run_once
from povwatch.workspace import Workspace
read = batch.read_file
batch.read_file = lambda data, *more: os._exit(9) if b"huge" in data else read(data, *more)
run_once(Workspace(pathlib.Path(sys.argv[1])))
"""


def test_a_file_that_kills_three_runs_is_rejected_and_the_others_are_taken(county):
    county.configure(SETTINGS)
    county.drop("2023/a.csv", "household,income\nhuge,1\n")
    county.drop("2023/b.csv", "household,income\nA1,2\n")
    for _ in range(3):
        assert subprocess.call([sys.executable, "-c", DYING, county.workspace.root]) == 9
    with locked_run(county.workspace) as run:
        take_in(run)
        open_rows(run)
        assert run.db.value("select list(household_id) from household_rows") == ["A1"]
    assert "3 runs in a row died" in run.problems[0].message
    assert list(county.workspace.rejected.rglob("*a.csv"))
