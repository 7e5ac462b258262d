"""An analyst's columns may be named like SQL keywords, or like the columns that stages make."""

import random

from tests.county import County
from tests.small_county import WITH_MODEL_LEADS, wave

AWKWARD = (
    *("order", "select", "end", "score", "state", "grade", "poor", "source", "rank", "position"),
    *("value", "feature", "moment", "line", "place", "slot", "label", "fold", "last_seen", "kind"),
)
RESULTS = (
    "select household_id, year, state, p_poor from states",
    "select household_id, typed_path from pathways",
    "select household_id, adverse_distance, flagged from mmd",
    "select household_id, probability from forecasts",
    "select household_id, position, value from forecast_reasons",
    "select household_id, position, value from mmd_reasons",
    "select household_id, priority, sources from leads",
)


def results_with(root, names):
    county = County(root)
    fields = "".join(f'{name} = {{ type = "number" }}\n' for name in names)
    features = "".join(f'{name} = {{ better = "higher" }}\n' for name in names)
    county.configure(
        WITH_MODEL_LEADS.replace("[fields]\n", f"[fields]\n{fields}").replace(
            "[features]\n", f"[features]\n{features}"
        )
    )
    draw = random.Random(0)
    rows = [row for year in (2021, 2022, 2023) for row in wave(year, households=80)]
    for row in rows:
        row["income"] = draw.randint(50, 260)
        row |= {name: round(row["income"] / 50 + draw.gauss(0, 2), 3) for name in names}
    county.drop("panel.csv", rows)
    county.run()
    return [county.rows(f"{query} order by all") for query in RESULTS]


def test_what_features_are_called_changes_no_result(tmp_path):
    plain = results_with(tmp_path / "plain", [f"my_{name}" for name in AWKWARD])
    assert all(plain)
    assert results_with(tmp_path / "awkward", AWKWARD) == plain
