"""A workspace written by an earlier commit opens, whole, with this one."""

import os
import subprocess
import sys
import tarfile
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.township import SETTINGS, answer, wave

# Add the last commit of each store format when a new folder joins sql/store/.
EARLIER_COMMITS = os.environ.get("POVWATCH_EARLIER_COMMITS", "HEAD").split()
CHECKOUT = Path(__file__).parents[2]
KEPT = [
    "select household_id, year, township, income from households order by all",
    "select extract_id, file_name from extracts order by all",
    "select lead_id, raised_on, result from leads order by all",
]


@pytest.mark.parametrize("commit", EARLIER_COMMITS)
@pytest.mark.needs("git")
def test_rows_leads_and_visit_results_survive_an_upgrade(county, tmp_path, commit):
    subprocess.run(["git", "archive", "-o", tmp_path / "old.tar", commit], cwd=CHECKOUT, check=True)
    with tarfile.open(tmp_path / "old.tar") as old:
        old.extractall(tmp_path / "old", filter="data")

    def run_old():
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "old" / "daemon")}
        subprocess.run([sys.executable, "-m", "povwatch", "run"], env=environment, check=True)

    county.configure(SETTINGS)
    county.drop("a.csv", wave(2022) + wave(2023, {"N10": {"unsafe_house": "yes"}}))
    run_old()
    answer(county, {"N10": "No risk"})
    run_old()
    before = [county.rows(query) for query in KEPT]
    assert "no_risk" in {result for *_, result in before[-1]}

    county.workspace.results.unlink()
    assert county.run(date.today() + timedelta(1)).ok
    assert [county.rows(query) for query in KEPT] == before
