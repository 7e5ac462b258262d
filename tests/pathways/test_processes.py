import itertools
from collections import Counter

import pytest

from tests.pathways.panels import BY_INCOME, histories

PATHS = {
    "PPS": "I-S",
    "US": "I-S",
    "PUS": "I-U-S",
    "UUS": "I-U-S",
    "PUU": "I-U",
    "UU": "I-U",
    "PSUS": "I-S-R-S",
    "PSU": "I-S-R",
    "PSUU": "I-S-R-U",
    "PP": "I",
    "SS": "I",
    "U": "I",
}
NAMES = {"P": "poor", "U": "unstable", "S": "stable"}


def run(county, *spelled):
    county.configure(BY_INCOME)
    county.drop("panel.csv", histories(*spelled))
    return county.run()


def test_each_history_has_its_path_even_without_a_classifier(county):
    assert run(county, *PATHS).ok
    assert dict(county.rows("select household_id, path from pathways")) == PATHS
    assert county.value("select count(typed_path) from pathways") == 0
    assert "no features" in county.value("select reason from stages where stage = 'classifier'")


def processes_of(history):
    seen = [(2020 + step, letter) for step, letter in enumerate(history) if letter in NAMES]
    before = None
    for is_stable, members in itertools.groupby(seen, lambda pair: pair[1] == "S"):
        years, letters = zip(*members, strict=True)
        if before:
            yield "stable" if is_stable else "return", before, years[0]
        if len(years) > 1 and "U" in letters:
            yield "unstable", years[0], years[-1]
        before = years[-1]


def test_every_history_of_five_years_with_gaps_matches_a_plain_loop(county):
    spelled = ["".join(letters) for letters in itertools.product("PUS?_", repeat=5)]
    run(county, *spelled)
    found = county.rows("select household_id, step, kind, start_year, end_year from processes")
    assert sorted(found) == sorted(
        (history, step, *process)
        for history in spelled
        for step, process in enumerate(processes_of(history), start=1)
    )
    moves = Counter(
        (2021 + step, NAMES[before], NAMES[after])
        for history in spelled
        for step, (before, after) in enumerate(itertools.pairwise(history))
        if before in NAMES and after in NAMES
    )
    found = county.rows(
        "select level, year, from_state, to_state, households from state_transitions"
    )
    assert sorted(found) == sorted(
        (level, *move, count)
        for move, count in moves.items()
        for level in ("all", "township", "village")
    )


def test_a_change_between_sources_is_counted_apart(county):
    rows = histories("PS", "PU", "PP", "PSS")
    rows[0]["official"] = "poor"
    county.configure(BY_INCOME + '[states]\nrecorded = "official"')
    county.drop("panel.csv", rows)
    county.run()
    assert dict(
        county.rows("select household_id, mixed_sources from processes where kind = 'stable'")
    ) == {
        "PS": True,
        "PSS": False,
    }
    assert county.rows(
        "select households, share, across_sources from state_transitions"
        " where level = 'all' and year = 2021 and to_state = 'stable'"
    ) == [(1, pytest.approx(1 / 3), 1)]


def test_a_withdrawn_household_leaves_no_path_behind(county):
    run(county, "PS")
    county.drop("more.csv", histories("US"))
    county.run()
    assert county.cli("withdraw", "more.csv").status == 0
    county.run()
    for relation in ("states", "processes", "pathways"):
        assert county.rows(f"select distinct household_id from {relation}") == [("PS",)]
