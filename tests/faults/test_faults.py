import json
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.faults.kills import kill_runs
from tests.small_county import SETTINGS, wave


def test_ten_kills_at_random_moments_lose_nothing(tmp_path):
    assert kill_runs(tmp_path, 10)["kills"] == 10


@pytest.mark.needs("unshare")
def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    own_mounts = ["unshare", "--map-root-user", "--mount"]
    check = [sys.executable, "-m", "tests.faults.full_disk", tmp_path, "0", "40", "2000"]
    subprocess.run([*own_mounts, *check], cwd=Path(__file__).parents[2], check=True)


def from_a_newer_version(store):
    with duckdb.connect(store) as connection:
        connection.execute("update facts set value = '99' where name = 'format'")


def overwritten(store):
    store.write_bytes(b"not a database" * 1000)


@pytest.mark.parametrize(
    ("spoil", "advice"), [(from_a_newer_version, "Upgrade"), (overwritten, "povwatch restore")]
)
def test_a_store_that_cannot_be_opened_is_explained_and_left_alone(county, spoil, advice):
    county.configure(SETTINGS)
    county.run()
    spoil(county.workspace.store)
    before = county.workspace.store.read_bytes()
    waiting = county.drop("2022.csv", wave(2022))

    outcome = county.cli("run")
    assert outcome.status == 1
    assert advice in outcome.err
    assert advice in json.loads(county.cli("status", "--json").out)["problems"][0]["message"]
    assert county.workspace.store.read_bytes() == before
    assert waiting.exists()


def test_damaged_models_are_named_and_fitted_again(county):
    county.configure(SETTINGS)
    county.drop("2022.csv", wave(2022))
    county.run()
    distances = county.rows("from mmd order by household_id")
    models = list(county.workspace.models.glob("*.npz"))
    for model in models:
        model.write_bytes(model.read_bytes()[:-100])
    county.workspace.results.unlink()

    run = county.run()
    assert run.ok
    assert {each.subject for each in run.problems} == {model.name for model in models} != set()
    assert county.rows("from mmd order by household_id") == distances != []
