import pytest

from tests.intake.desk import Desk


@pytest.fixture
def desk(county):
    return Desk(county)
