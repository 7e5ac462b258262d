"""Runs a workspace as far as the measures, sparing these tests the models and reports."""

from unittest import mock

from povwatch.pipeline import stages
from tests.county import County

_STAGES = ["extracts", "staging", "measure", "continuity", "dynamics"]


def run_measures(county, until="dynamics", **options):
    names = _STAGES[: _STAGES.index(until) + 1]
    wanted = [stage for stage in stages.all_stages() if stage.name in names]
    with mock.patch.object(stages, "all_stages", lambda: wanted):
        return county.run(**options)


def measured(root, settings, files):
    county = County(root)
    county.configure(settings)
    for name, content in files.items():
        county.drop(name, content)
    county.last_run = run_measures(county)
    return county
