"""Where households belong, which years are waves, and who has left."""

import pytest

from povwatch.settings.areas import AreaChange
from povwatch.staging.areas import current_name
from tests.measure.running import measured

SETTINGS = """
[fields]
year = {}
township = {}
village = {}
income = {}
[lines]
poverty = 100
[deprivations]
low_income = { when = "income < poverty_line" }
[[areas.changes]]
year = 2022
old = ["Hill", "Dale"]
new = "Hilldale"
"""
# Each household's township and village in 2020, 2021 and 2022. All are poor in 2020 only.
HISTORIES = """
stays      North/A  North/A  North/A
stays2     North/A  North/A  North/A
leaves     North/A  North/A  -
uncovered  North/B  North/B  -
disputed   North/A  North/A  North/A
blank      North/A  North/A  North/
moves      North/A  North/A  Sparse/C
sparse     Sparse/C -        Sparse/C
late       Late/D   Late/D   -
hill       Hill/E   Hill/E   -
dale       Dale/E   Dale/E   -
merged     Hill/F   Hill/F   Hilldale/F
renamed    Xiang/G  Xiang/G  Zhen/G
renamed2   Xiang/G  Xiang/G  Zhen/G
behind     Xiang/G  Xiang/G  -
"""


@pytest.fixture(scope="module")
def county(tmp_path_factory):
    lines = ["household_id,year,township,village,income", "disputed,2022,North,A,1"]
    for name, *places in map(str.split, HISTORIES.strip().splitlines()):
        for year, place in zip((2020, 2021, 2022), places, strict=True):
            if place != "-":
                lines.append(f"{name},{year},{place.replace('/', ',')},{50 + 99 * (year > 2020)}")
    return measured(tmp_path_factory.mktemp("places"), SETTINGS, {"all.csv": "\n".join(lines)})


def places(county, household):
    query = "select distinct township, village from households where household_id = ?"
    return county.rows(query, household)


def waves(county, township):
    return county.rows(
        "select previous_year, year, is_latest from waves where township = ?", township
    )


def test_a_household_has_left_only_when_a_later_wave_covers_its_village_and_lacks_it(county):
    left = county.rows("select household_id from latest_households where has_left order by all")
    assert left == [("behind",), ("leaves",)]


def test_a_township_that_uploads_late_keeps_its_own_latest_wave(county):
    assert waves(county, "Late") == [(None, 2020, False), (2020, 2021, True)]


def test_a_household_that_moved_belongs_where_it_is_now_in_every_year(county):
    assert places(county, "moves") == [("Sparse", "C")]
    history = county.rows("select recorded_township from household_history('moves')")
    assert history == [("North",), ("North",), ("Sparse",)]


def test_the_past_of_a_household_that_moved_in_makes_no_wave(county):
    assert waves(county, "Sparse") == [(None, 2020, False), (2020, 2022, True)]
    exits = "select exited from return_rates where level = 'township' and township = 'Sparse'"
    assert county.rows(exits) == [(2,), (2,)]


def test_a_blank_village_does_not_erase_the_earlier_one(county):
    assert places(county, "blank") == [("North", "A")]


def test_merged_townships_go_by_the_new_name_and_namesake_villages_stay_apart(county):
    assert places(county, "merged") == [("Hilldale", "F")]
    assert places(county, "hill") == [("Hilldale", "E (Hill)")]
    assert places(county, "dale") == [("Hilldale", "E (Dale)")]


def test_a_rename_that_the_settings_lack_is_followed_through_its_households(county):
    assert places(county, "behind") == [("Zhen", "G")]
    assert [year for _, year, _ in waves(county, "Zhen")] == [2020, 2021, 2022]


def test_attrition_tells_the_gone_from_the_held_and_the_uncovered(county):
    assert county.rows("""
        select previous, stayed, gone, held, not_covered, attrition_rate from attrition
        where level = 'township' and township = 'North' and year = 2022
    """) == [(6, 3, 1, 1, 1, 1 / 5)]


def changes(*rows):
    return [AreaChange(year=year, old=[old], new=new) for year, old, new in rows]


def test_a_chain_of_renames_is_followed_even_by_an_export_that_lags():
    chain = changes((2022, "B", "C"), (2019, "A", "B"))
    assert {current_name(chain, None, name, y) for name in "ABC" for y in (2018, 2023)} == {"C"}


def test_a_name_given_to_another_township_is_that_township_from_then_on():
    reuse = changes((2019, "A", "B"), (2021, "C", "A"))
    assert [current_name(reuse, None, "A", year) for year in (2018, 2021)] == ["B", "A"]
    assert current_name(reuse, None, "C", 2018) == "A"


def test_a_change_in_one_county_leaves_a_namesake_in_another_alone():
    change = [AreaChange(year=2020, old=["A"], new="B", county="East")]
    assert [current_name(change, county, "A", 2019) for county in ("East", "West")] == ["B", "A"]
