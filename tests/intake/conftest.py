import pytest

from povwatch.pipeline import locked_run
from tests.intake.desk import SETTINGS, Desk


@pytest.fixture
def desk(county):
    county.configure(SETTINGS)
    with locked_run(county.workspace) as run:
        yield Desk(county, run)
