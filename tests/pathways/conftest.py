import pytest

from tests.county import County
from tests.pathways.panels import PLANTED, only_stages, planted


@pytest.fixture
def county(county, monkeypatch):
    only_stages(monkeypatch)
    return county


@pytest.fixture(scope="session")
def traced(tmp_path_factory):
    """The planted panel, run once. Tests only read it."""
    county = County(tmp_path_factory.mktemp("planted"))
    county.configure(PLANTED)
    county.drop("panel.csv", planted())
    with pytest.MonkeyPatch.context() as monkeypatch:
        only_stages(monkeypatch)
        county.run()
    return county
