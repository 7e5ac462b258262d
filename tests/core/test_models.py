import pytest

from povwatch import models
from povwatch.models import ModelShelf
from povwatch.pipeline import locked_run
from tests.checks.stages import run_stages
from tests.township import SETTINGS, wave

HOUSEHOLDS = 4000


@pytest.mark.parametrize("compared", [HOUSEHOLDS, HOUSEHOLDS // 4])
@pytest.mark.parametrize(("changed_share", "stands"), [(0.05, True), (0.15, False)])
def test_a_model_stands_until_a_tenth_of_the_rows_change(
    county, monkeypatch, compared, changed_share, stands
):
    monkeypatch.setattr(models, "_ROWS_COMPARED", compared)
    rows = wave(2023, households=HOUSEHOLDS)
    county.configure(SETTINGS)
    county.drop("a.csv", rows)
    run_stages(county)
    with locked_run(county.workspace) as run:
        ModelShelf(run, "trial").save({"slope": 2})
    for row in rows[: round(changed_share * HOUSEHOLDS)]:
        row["income"] += 1
    county.drop("b.csv", rows)
    run_stages(county)
    with locked_run(county.workspace) as run:
        assert ModelShelf(run, "trial").current() == ({"slope": 2} if stands else None)
