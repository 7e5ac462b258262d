"""Other packages' published results, and real panels' figures, through `povwatch run`."""

import csv
import re
from pathlib import Path

import pytest

from tests.measure.running import run_measures

PANELS = Path(__file__).parents[1] / "panels"

NLSW = """
[fields]
household_id = {{ headers = ["idcode"] }}
year = {{}}
wage = {{ type = "number" }}
collgrad = {{ type = "flag" }}
hours = {{ type = "number" }}
married = {{ type = "number" }}
[deprivations]
wage = {{ when = "wage < 4", weight = {weights[0]}, gap = "1 - wage / 4" }}
collgrad = {{ when = "not collgrad", weight = {weights[1]} }}
hours = {{ when = "hours < 26", weight = {weights[2]}, gap = "1 - hours / 26" }}
[measure]
k = {k}
groups = ["married"]
"""

_ASSETS = ["tv", "telephone", "mobile_phone", "computer", "animal_cart", "bicycle", "motorcycle"]
_SMALL_ASSETS = [f"asset_{name}" for name in (*_ASSETS, "refrigerator")]
_HOUSEHOLD = ["with_child_died", "cooking_fuel", "toilet", "drinking_water", "electricity", "roof"]
_HOUSEHOLD += ["floor", "asset_car", "asset_truck", *_SMALL_ASSETS]
MPINDEX = f"""
[fields]
household_id = {{ headers = ["uuid"] }}
year = {{}}
age = {{ type = "number", level = "person" }}
undernourished = {{ type = "number", level = "person", blank = 2 }}
attending_school = {{ type = "number", level = "person", blank = 1 }}
completed_6yrs_schooling = {{ type = "number", level = "person", blank = 1 }}
{chr(10).join(f'{name} = {{ type = "number" }}' for name in _HOUSEHOLD)}
[deprivations]
nutrition = {{ when = "bool_or(undernourished = 1 and age < 70)", weight = "1/6" }}
child_mortality = {{ when = "with_child_died = 1", weight = "1/6" }}
year_schooling = {{ when = "bool_or(completed_6yrs_schooling = 2)", weight = "1/6" }}
cooking_fuel = {{ when = "cooking_fuel in (4, 5, 6, 9)", weight = "1/18" }}
sanitation = {{ when = "toilet > 1", weight = "1/18" }}
drinking_water = {{ when = "drinking_water = 2", weight = "1/18" }}
electricity = {{ when = "electricity = 2", weight = "1/18" }}
housing = {{ when = "roof in (5, 7, 9) or floor in (5, 6, 9)", weight = "1/18" }}
[deprivations.school_attendance]
when = "bool_or(age between 5 and 24 and attending_school = 2)"
weight = "1/6"
[deprivations.assets]
when = "not ({" + ".join(_SMALL_ASSETS)} > 1 and asset_car + asset_truck > 0)"
weight = "1/18"
"""


def printed(figure):
    """Equal to what rounds to this text."""
    decimals = len(figure.partition(".")[2])
    return pytest.approx(float(figure), abs=0.5 * 10**-decimals + 1e-12)


def read(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_all_thirteen_published_nlsw88_cases_match_with_standard_errors(county, reference):
    cases = read(reference / "ref_af_nlsw88/expected.csv")
    county.drop("1988/women.csv", reference / "ref_af_nlsw88/nlsw88.csv")
    assert len(cases) == 13
    for case in cases:
        weights = case["weights"].replace("equal", "1/1/1").split("/")
        county.configure(NLSW.format(weights=weights, k=case["k"]))
        run_measures(county, until="measure")
        (row,) = county.query("from poverty_measures")
        assert (row["households"], row["left_out"]) == (2242, 4)
        for name in ("M0", "H", "A"):
            assert row[name.lower()] == printed(f"{float(case[name]):.7f}"), case
            assert row[f"{name.lower()}_se"] == printed(f"{float(case[f'se_{name}']):.7f}"), case


def test_the_published_nlsw88_decompositions_match(county, reference):
    county.configure(NLSW.format(weights=[1, 1, 1], k='"1/3"'))
    county.drop("1988/women.csv", reference / "ref_af_nlsw88/nlsw88.csv")
    assert county.cli("run").status == 0
    published = {
        "select h_se, a_se from poverty_measures": "0.008316807 0.004573443",
        "select value from depth_measures order by power": "0.2859332 0.2676266 0.2616335",
        "select deprivation_rate from indicator_measures": "0.19492 0.76316 0.15165",
        "select censored_rate from indicator_measures": "0.19492 0.76316 0.15165",
        "select contribution from indicator_measures": "0.17564 0.68770 0.13666",
        "select m0 from group_measures order by subgroup": "0.35414 0.37867",
        "select contribution from group_measures order by subgroup": "0.34204 0.65796",
    }
    for query, figures in published.items():
        values = [value for row in county.rows(query) for value in row]
        assert values == [printed(figure) for figure in figures.split()], query


def test_mpindexs_figures_match_from_its_household_sheet_and_roster(county, reference):
    folder = reference / "ref_af_mpindex"
    county.configure(MPINDEX)
    county.drop("2020/households.csv", folder / "df_household.csv")
    county.drop("2020/roster.csv", folder / "df_household_roster.csv")
    assert county.cli("run").status == 0
    (whole,) = county.rows("select h, a, m0 from poverty_measures")
    assert whole == (printed("0.3788"), printed("0.472"), printed("0.179"))
    assert county.rows("select count_if(poor), count_if(score = 1/3) from scores") == [(75, 8)]
    rows = {row["indicator"]: row for row in county.query("from indicator_measures")}
    for expected in read(folder / "expected.csv"):
        row = rows.pop(expected["indicator"])
        assert row["deprivation_rate"] == printed(f"{float(expected['uncensored']):.3f}")
        assert row["censored_rate"] == printed(f"{float(expected['censored']):.3f}")
        assert 100 * row["contribution"] == printed(expected["contribution_pct"])
    assert not rows


@pytest.mark.parametrize(("panel", "waves"), [("de_health", 7), ("pk_graduation", 3)])
def test_a_real_panel_gives_its_figures_in_every_wave(county, reference, panel, waves):
    county.configure((PANELS / f"{panel}.toml").read_text(encoding="utf-8"))
    county.drop("panel.csv", reference / panel / "panel.csv")
    assert county.cli("run").status == 0
    source = (reference / panel / "SOURCE.md").read_text()
    table = [re.split(r" *\| *", line)[1:-1] for line in re.findall(r"^\| \d.*", source, re.M)]
    assert len(table) == waves
    whole = "where level = 'all' and year = ?"
    for cells, later in zip(table, [*table[1:], None], strict=True):
        year, rows, income_poor, income_entry, income_return, h, m0, entry, relapse = cells
        assert county.rows(f"select households, h, m0 from poverty_measures {whole}", year) == [
            (int(rows), printed(h), printed(m0))
        ]
        headcount = f"select headcount from income_measures {whole} and line = 'poverty'"
        assert county.value(headcount, year) == printed(income_poor)
        counts = {"low_income": (income_entry, income_return), "multidimensional": (entry, relapse)}
        for indicator, texts in counts.items() if later else ():
            # The source dates a transition at its earlier wave, and we at its later one.
            assert county.rows(
                "select returned || '/' || at_risk, relapsed || '/' || once_deprived"
                f" from return_rates {whole} and indicator = ?",
                later[0],
                indicator,
            ) == [tuple(text.split()[0] for text in texts)]
