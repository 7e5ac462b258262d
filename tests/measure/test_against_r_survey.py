"""Weights, strata and clusters, against the figures that `survey_figures.R` wrote."""

import csv
from pathlib import Path

import pytest

FIGURES = list(csv.DictReader(Path(__file__).with_name("survey_figures.csv").read_text().split()))
WHOLE = "year = 2020 and level = 'all'"
TOWNSHIP = "year = 2020 and level = 'township' and township = 'T1'"
OURS = {
    "h": ("h", f"poverty_measures where {WHOLE}"),
    "a": ("a", f"poverty_measures where {WHOLE}"),
    "m0": ("m0", f"poverty_measures where {WHOLE}"),
    "contribution": ("contribution", f"indicator_measures where {WHOLE} and indicator = 'd0'"),
    "gap": ("gap", f"income_measures where {WHOLE} and line = 'poverty'"),
    "township_m0": ("m0", f"poverty_measures where {TOWNSHIP}"),
    "township_return": (
        "return_rate",
        f"return_rates where {TOWNSHIP} and indicator = 'multidimensional'",
    ),
    "township_change": ("change", f"poverty_changes where {TOWNSHIP} and measure = 'm0'"),
}


@pytest.mark.parametrize("theirs", FIGURES, ids=lambda row: row["figure"])
def test_an_estimate_and_its_error_equal_those_of_rs_survey_package(surveys, theirs):
    column, source = OURS[theirs["figure"]]
    (ours,) = surveys["clustered"].rows(f"select {column}, {column}_se from {source}")
    assert ours == pytest.approx((float(theirs["value"]), float(theirs["se"])), abs=1e-11)
