"""Features, lines and members."""

import pytest

from povwatch.pipeline import locked_run
from povwatch.staging.expressions import per_household
from tests.measure.running import measured, run_measures

SETTINGS = """
[fields]
year = {}
person_id = {}
income = {}
costs = { type = "number" }
roof = {}
unused = {}
phone = { private = true }
name = { level = "person", private = true }
ill = { level = "person", type = "flag" }
[lines]
poverty = { 2022 = 100 }
[features]
income = { better = "higher" }
ill = { sql = "avg(ill::int)" }
members = { sql = "count(*)" }
burden = { sql = "costs / income" }
strained = { sql = "coalesce(bool_or(ill), costs > 0)" }
[deprivations]
low_income = { when = "income < poverty_line" }
burdened = { when = "costs / income > 0.6" }
thatched = { when = "roof = 'thatch'" }
"""
PEOPLE = """household_id,year,person_id,name,ill,income,costs,roof,unused,phone
a,2022,p1,Synthetic One,yes,50,10,tile,x,555-0101
a,2022,p2,Synthetic Two,no,50,10,tile,x,555-0101
a,2022,p3,Synthetic Three,,50,10,tile,x,555-0101
zero,2022,p4,Synthetic Four,,0,0,tile,x,555-0102
a,2023,p1,Synthetic One,no,500,10,thatch,x,555-0101
"""
SHEET = "household_id,year,income,costs,roof,phone\nalone,2022,100,5,tile,555-0103\n"


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    files = {"people.csv": PEOPLE, "sheet.csv": SHEET}
    return measured(tmp_path_factory.mktemp("features"), SETTINGS, files)


def row(county, household, year=2022, relation="households"):
    (found,) = county.query(f"from {relation} where household_id = ? and year = ?", household, year)
    return found


def test_members_are_rolled_up_and_income_is_never_summed(homes):
    found = row(homes, "a")
    assert [found[name] for name in ("income", "size", "ill", "members")] == [50, 3, 0.5, 3]


def test_without_member_rows_only_the_households_own_facts_answer(homes):
    found = row(homes, "alone")
    assert [found[name] for name in ("size", "ill", "members", "strained")] == [None] * 3 + [True]


def test_zero_over_zero_is_unknown_and_deprives_nobody(homes):
    assert row(homes, "zero")["burden"] is None
    assert row(homes, "zero", relation="scores")["score"] is None


def test_models_see_income_over_the_years_line(homes):
    assert row(homes, "a", relation="model_inputs")["income"] == 0.5


def test_only_the_public_fields_that_an_expression_needs_are_published(homes):
    assert {"costs", "roof"} <= row(homes, "a").keys()
    assert not {"unused", "phone", "name", "person_id"} & row(homes, "a").keys()
    published = homes.workspace.published.read_bytes()
    assert b"thatch" in published
    assert b"555-01" not in published
    assert b"Synthetic" not in published


def test_a_year_without_a_line_is_reported_and_only_what_needs_the_line_is_unknown(homes):
    (problem,) = [each for each in homes.last_run.problems if each.kind == "line"]
    assert "2023" in problem.message
    assert not problem.needs_person
    lines = homes.rows("select year, poverty_line, monitoring_line from lines")
    assert lines == [(2022, 100, 150), (2023, None, None)]
    assert homes.rows("select h, left_out from poverty_measures where year = 2023") == [(None, 1)]
    rates = homes.rows("select deprivation_rate from indicator_measures where year = 2023")
    assert rates == [(None,), (0,), (1,)]


def test_other_stages_can_evaluate_private_fields_per_household(homes):
    with locked_run(homes.workspace) as run:
        per_household(run, "contacts", {"who": "min(name) || ' ' || phone", "low": "income < 60"})
        found = run.db.query(
            "select who, low from contacts where year = 2022 order by household_id"
        )
    assert [tuple(each.values()) for each in found] == [
        ("Synthetic One 555-0101", True),
        (None, False),
        ("Synthetic Four 555-0102", True),
    ]


def test_a_relative_line_is_a_share_of_each_years_weighted_median(county):
    county.configure("[fields]\nyear={}\nincome={}\nweight={}\n[lines]\npoverty.median_share=0.5")
    rows = ["a,2020,10,", "b,2020,30,", "c,2020,,", "a,2021,10,1", "b,2021,20,1", "c,2021,90,3"]
    county.drop("all.csv", "\n".join(["household_id,year,income,weight", *rows]))
    run_measures(county, until="measure")
    assert county.rows("select poverty_line from lines order by year") == [(10,), (45,)]
    relative = "select headcount from income_poverty_at(1, of_median := true) order by year"
    assert county.rows(relative) == [(0.5,), (0.4,)]


def test_a_correction_changes_the_hash_of_that_row_alone(county):
    county.configure("[fields]\nyear={}\nincome={}")
    hashes = []
    for name, rows in {"all.csv": "a,2020,1\nb,2020,2", "fix.csv": "b,2020,3"}.items():
        county.drop(name, f"household_id,year,income\n{rows}")
        run_measures(county, until="staging")
        hashes.append(dict(county.rows("select household_id, row_hash from households")))
    assert [hashes[0][name] == hashes[1][name] for name in "ab"] == [True, False]


def test_an_expression_that_a_value_defeats_is_named_without_quoting_the_cell(county):
    county.configure('[fields]\nyear={}\nrooms={}\n[features]\nroom_count={sql="rooms::int"}')
    county.drop("all.csv", "household_id,year,rooms\na,2020,secret")
    failed = run_measures(county, until="staging", may_fail=True).problems
    assert any("room_count" in problem.message for problem in failed)
    assert not any("secret" in problem.message for problem in failed)
