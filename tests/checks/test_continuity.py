import pytest

from tests.checks.stages import run_checks
from tests.county import County
from tests.registry.exports import SETTINGS, household, id_number, person

ELSEWHERE = {"乡": "河口乡"}
DAMAGED = {"证件号码": "990000198003159020"}


def people(*serials):
    return [person(serial) for serial in serials]


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    county = County(tmp_path_factory.mktemp("followed"))
    county.configure(SETTINGS)
    before = [
        household("parent", people(1, 2, 3, 4)),
        household("old", people(5, 6)),
        household("dissolved", people(7, 8)),
        household("gone", people(9), {"人均纯收入（元）": 5000}),
        household("bride's", people(10, 11)),
        household("damaged", [DAMAGED]),
        household("no number", [{"证件号码": "9" * 18}]),
        household("15 digits", [{"证件号码": "990000800315012"}]),
        household("far", people(13), ELSEWHERE),
        household("other village", people(14), {"村": "下河村"}),
    ]
    after = [
        household("parent", people(1, 2)),
        household("offshoot", people(3, 4)),
        household("new", [person(5), {"证件号码": id_number(6) + "43"}]),
        household("half a", people(7)),
        household("half b", people(8)),
        household("bride's", people(10)),
        household("groom's", people(20, 21, 11)),
        household("damaged too", [DAMAGED]),
        household("no number either", [{"证件号码": "9" * 18}]),
        household("18 digits", people(12)),
        household("far", people(13, 30), ELSEWHERE),
        household("twin a", people(30, 31)),
        household("twin b", people(32, 31)),
    ]
    for year, households in ((2022, before), (2023, after)):
        county.drop(f"{year}/people.csv", [row for rows in households for row in rows])
    run_checks(county)
    return county


def test_splits_and_new_numbers_are_recognised_through_their_members(followed):
    assert followed.rows(
        "select household_id, year, earlier_household_id, kind from household_links order by all"
    ) == [
        ("18 digits", 2023, "15 digits", "renumbered"),
        ("half a", 2023, "dissolved", "split"),
        ("half b", 2023, "dissolved", "split"),
        ("new", 2023, "old", "renumbered"),
        ("offshoot", 2023, "parent", "split"),
    ]
    message = followed.value("select message from findings where household_id = 'offshoot'")
    assert message == "Split from household parent"


def test_only_households_that_live_on_nowhere_and_whose_village_was_covered_have_left(followed):
    assert followed.rows(
        "select household_id, year, last_seen, below_line from departures order by all"
    ) == [
        ("damaged", 2023, 2022, False),
        ("gone", 2023, 2022, True),
        ("no number", 2023, 2022, False),
    ]


def test_a_person_recorded_twice_is_found_and_another_townships_household_is_not_named(followed):
    assert followed.rows(
        "select household_id, message from findings where check_id = 'person_twice' order by all"
    ) == [
        ("far", "A member is also recorded in another township"),
        ("twin a", "A member is also recorded in another township"),
        ("twin b", "A member is also recorded in household twin a"),
    ]


SURVEY = "[fields]\nyear = {}\nperson_id = {}\n"


def test_a_panel_without_id_numbers_is_followed_by_person_id(county):
    county.configure(SURVEY)
    county.drop(
        "panel.csv", "household_id,year,person_id\na,2020,p\na,2020,q\na,2021,p\nb,2021,q\n"
    )
    run_checks(county)
    assert county.rows("select household_id, check_id from findings") == [("b", "split")]


def test_members_numbered_within_each_household_link_nobody_and_are_not_doubles(county):
    county.configure(SURVEY)
    rows = [
        {"household_id": f"{year}-{number}", "year": year, "person_id": line}
        for year in (2020, 2021)
        for number in range(8)
        for line in range(1, 6 if number == 0 else 3)
        if line < 3 or line == 5
    ]
    county.drop("panel.csv", rows)
    run_checks(county)
    assert county.rows("from findings") == []


def test_rows_that_are_held_back_are_a_finding_and_not_a_departure(county):
    county.configure("[fields]\nyear = {}\nincome = {}")
    rows = "household_id,year,income\na,2020,1\nb,2020,1\na,2021,1\nb,2021,2\nb,2021,3\n"
    county.drop("panel.csv", rows)
    run_checks(county)
    found = county.rows("select check_id, household_id, year, is_latest from findings")
    assert found == [("conflicting_rows", "b", 2021, True)]
    assert county.rows("from departures") == []
