"""Workspaces for the distance's tests."""

from unittest.mock import patch

import numpy as np

from povwatch.mmts.stage import STAGE
from povwatch.stage import all_stages

SETTINGS = """
[fields]
county = {}
township = {}
year = {}
income = { type = "number" }
assets = { type = "number" }
debt = { type = "number" }
age = { type = "number" }
water = { type = "flag" }
rating = { type = "number" }

[lines]
poverty = { 2019 = 3000, 2020 = 3200, 2022 = 3600, 2023 = 4000 }

[features]
income = { better = "higher", money = true }
assets = { better = "higher" }
debt = { better = "lower" }
age = {}
water = { better = "higher" }

[deprivations]
low_income = { when = "income < poverty_line" }

[mmts]
reference = "rating >= 3"
"""
LINES = {2019: 3000, 2020: 3200, 2022: 3600, 2023: 4000}


def run_to_distances(county):
    """Runs the distance and the stages that it reads from; the others would triple the time."""
    stages, wanted = [STAGE], {*STAGE.reads, "extracts"}
    for stage in reversed(all_stages()):
        if wanted & set(stage.writes):
            stages.insert(0, stage)
            wanted |= set(stage.reads)
    with patch("povwatch.pipeline.stages.all_stages", return_value=stages):
        county.run()


def synthetic_rows(households=300, county="East", seed=0, shift=2.5):
    """Every fourth household rates itself low, and is worse off in income, assets and debt."""
    rng = np.random.default_rng(seed)
    rows = []
    for number in range(households):
        low = number % 4 == 0
        own = rng.normal(size=3) * 0.7 - shift * low
        for year, line in LINES.items():
            income, assets, thrift = own + rng.normal(size=3) * 0.7
            rows.append(
                {
                    "household_id": f"{county}{number:04}",
                    "county": county,
                    "township": "North" if number % 3 else "South",
                    "year": year,
                    "income": round(line * 3 * np.exp(0.3 * income)),
                    "assets": round(10 + assets, 2),
                    "debt": round(10 - thrift, 2),
                    "age": 30 + number % 37,
                    "water": 1,
                    "rating": 2 if low else 4,
                }
            )
    return rows


VARIABLES = {
    "pk_graduation": {
        "asset_index": "higher",
        "index_foodsecurity": "higher",
        "sav_depositamt": "higher",
        "loan_totalamt": "lower",
    },
    "de_health": {
        "hsat": "higher",
        "educ": "higher",
        "working": "higher",
        "docvis": "lower",
        "hospvis": "lower",
    },
}
POVERTY_LINES = {"pk_graduation": 57.8, "de_health": 0.6}


def real_panel_settings(name, self_rated=False):
    """Welfare and a few variables. Self-rated, the reference is 5 to 10 on a 10-step scale."""
    fields = [*VARIABLES[name], *["percep_econ"] * self_rated]
    return "\n".join(
        [
            "[fields]",
            'household_id = { headers = ["unit_id"] }',
            'year = { headers = ["wave"] }',
            'income = { headers = ["welfare"], type = "number" }',
            *(f'{field} = {{ type = "number" }}' for field in fields),
            f"[lines]\npoverty = {POVERTY_LINES[name]}",
            '[features]\nincome = { better = "higher" }',
            *(f'{field} = {{ better = "{way}" }}' for field, way in VARIABLES[name].items()),
            '[deprivations]\nlow_income = { when = "income < poverty_line" }',
            '[mmts]\nreference = "percep_econ > 4"' * self_rated,
        ]
    )
