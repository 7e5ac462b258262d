import pytest

from tests.measure.oracle import Oracle
from tests.measure.random_panel import RandomPanel
from tests.measure.running import measured

DESIGNS = {
    "census": RandomPanel(1),
    "people": RandomPanel(2, weighted=True, people=True),
    "clustered": RandomPanel(3, weighted=True, design=True),
}


@pytest.fixture(scope="session")
def surveys(tmp_path_factory):
    """A random panel for each design, with its published results and its oracle."""
    counties = {}
    for name, panel in DESIGNS.items():
        county = measured(tmp_path_factory.mktemp(name), panel.settings, {"all.csv": panel.rows})
        county.panel, county.oracle = panel, Oracle(panel)
        counties[name] = county
    return counties


@pytest.fixture(params=DESIGNS)
def survey(request, surveys):
    return surveys[request.param]
