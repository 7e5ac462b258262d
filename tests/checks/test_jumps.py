from pathlib import Path

import numpy as np
import pytest

from tests.checks.stages import run_stages

SETTINGS = """
[fields]
year = {}
township = {}
income = {}
[lines]
poverty = 100
[features]
income = { better = "higher" }
"""
PANELS = Path(__file__).parents[1] / "panels"


def wave(year, township, numbers, name=None, unit=1):
    incomes = np.random.default_rng([year, len(township)]).lognormal(5, 1.2, len(numbers))
    return [
        {"household_id": f"{township}{n}", "year": year, "township": name or township, "income": x}
        for n, x in zip(numbers, (incomes * unit).round(4), strict=True)
    ]


def jumps(county, *waves, settings=SETTINGS):
    county.configure(settings)
    county.drop("panel.csv", [row for rows in waves for row in rows])
    run_stages(county, "jumps")
    return county.rows("select township, year, check_id from wave_jumps order by all")


def real_jumps(county, reference, panel):
    county.configure((PANELS / f"{panel}.toml").read_text(encoding="utf-8"))
    county.drop("panel.csv", reference / panel / "panel.csv")
    run_stages(county, "jumps")
    return county.rows("select year, check_id, message from wave_jumps order by all")


def test_the_german_panels_recoded_year_jumps_and_its_heavy_attrition_does_not(county, reference):
    found = real_jumps(county, reference, "de_health")
    assert [row[:2] for row in found] == [(1987, "leap_handdum"), (1988, "leap_handdum")]
    assert "from 0.105 in 1986 to 0.889 in 1987" in found[0][2]


def test_in_small_villages_only_the_rating_that_moved_in_the_whole_panel_jumps(county, reference):
    # Over all 854 households it averages 3.1 in the first wave and 5.5 in the second.
    found = real_jumps(county, reference, "pk_graduation")
    assert {row[:2] for row in found} == {(2, "leap_percep_econ")}


def test_a_cut_off_export_jumps_against_the_townships_own_history(county):
    steady = [wave(year, "A", range(year - 2020, 200)) for year in (2020, 2021, 2022)]
    assert jumps(county, *steady, wave(2023, "A", range(160))) == [("A", 2023, "households_gone")]
    assert county.value("select message from wave_jumps").startswith("40 of the 198 households")


def test_without_a_history_a_township_is_judged_against_the_others(county):
    first = [wave(2022, name, range(100)) for name in "ABC"]
    second = [wave(2023, "A", range(70)), wave(2023, "B", range(99)), wave(2023, "C", range(98))]
    assert jumps(county, *first, *second) == [("A", 2023, "households_gone")]


@pytest.mark.parametrize(("kept", "count"), [(66, 0), (40, 1)])
def test_with_nothing_to_go_by_a_third_gone_is_usual_and_most_gone_is_not(county, kept, count):
    assert len(jumps(county, wave(2022, "A", range(100)), wave(2023, "A", range(kept)))) == count


def test_a_few_households_leaving_a_tiny_township_is_chance(county):
    waves = [wave(year, "A", range(12)) for year in (2021, 2022)]
    assert jumps(county, *waves, wave(2023, "A", range(9))) == []


def test_a_township_that_uploads_late_is_no_jump(county):
    first = [wave(2022, name, range(50)) for name in "AB"]
    assert jumps(county, *first, wave(2023, "A", range(50))) == []


def test_one_township_vanishing_as_another_appears_jumps_until_the_settings_explain_it(county):
    waves = [wave(2022, "A", range(50)), wave(2023, "A", range(50), name="New A")]
    assert jumps(county, *waves) == [("New A", 2023, "township_replaced")]
    explained = SETTINGS + '[areas]\nchanges = [{ year = 2023, old = ["A"], new = "New A" }]'
    assert jumps(county, *waves, settings=explained) == []


@pytest.mark.parametrize(("unit", "count"), [(1.2, 0), (12, 1), (0.0001, 1)])
def test_a_change_of_unit_leaps_and_growth_does_not(county, unit, count):
    waves = [wave(2022, "A", range(400)), wave(2023, "A", range(400), unit=unit)]
    assert jumps(county, *waves) == [("A", 2023, "leap_income")] * count
