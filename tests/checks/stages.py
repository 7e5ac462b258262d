"""Runs only the stages that a test looks at."""

import pytest

from povwatch.pipeline import locked_run, stages
from povwatch.reports.county import quality
from povwatch.reports.rendering import Renderer


def run_stages(county, *names, **options):
    kept = [stage for stage in stages.all_stages() if stage.name in ("extracts", "staging", *names)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stages, "all_stages", lambda: kept)
        return county.run(**options)


def run_checks(county, **options):
    return run_stages(county, "continuity", "jumps", "checks", "quality_workbook", **options)


def quality_page(county):
    with locked_run(county.workspace) as run:
        return Renderer(run.settings)("quality.html", **quality.context(run))
