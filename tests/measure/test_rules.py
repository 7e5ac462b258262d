"""The measure's rules, each on a few rows written out."""

import pytest

from tests.measure.running import measured, run_measures

SETTINGS = """
[fields]
year = {}
township = {}
income = {}
house = { type = "flag" }
water = { type = "flag" }
[lines]
poverty = 100
[deprivations]
low_income = { when = "income < poverty_line" }
unsafe = { when = "house or water" }
[measure]
k = "1/2"
grades = { high = 2, medium = 1 }
"""
HEADER = "household_id,year,township,income,house,water\n"
FILES = {
    "first.csv": HEADER
    + """blank,2020,Edge,,no,no
zero,2020,Edge,0,no,no
negative,2020,Edge,-500,yes,no
exact,2020,Edge,100,no,no
leaver,2020,Leaving,50,no,no
stayer,2020,Leaving,50,no,no
stayer,2021,Leaving,50,no,no
gap,2020,Leaving,500,no,no
gap,2022,Leaving,50,no,no
stayer,2022,Leaving,50,no,no
a,2020,Short,500,no,no
b,2020,Short,500,no,no
""",
    "no_water.csv": "household_id,year,township,income,house\na,2021,Short,50,no\n"
    "b,2021,Short,500,yes",
}


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return measured(tmp_path_factory.mktemp("rules"), SETTINGS, FILES)


def test_incomes_of_blank_zero_negative_and_the_line_are_unknown_poor_poor_and_not_poor(rules):
    found = {row[0]: row[1:] for row in rules.rows("select household_id, poor, grade from scores")}
    assert [found[name] for name in ("blank", "zero", "negative", "exact")] == [
        (None, None),
        (True, "medium"),
        (True, "high"),
        (False, "low"),
    ]
    edge = "select households, left_out, h from poverty_measures where township = 'Edge'"
    assert rules.rows(edge) == [(3, 1, 2 / 3)]


def test_a_household_that_leaves_the_file_is_not_an_exit_from_poverty(rules):
    where = "where township = 'Leaving' and year = 2021"
    exits = f"select were_deprived, exited from return_rates {where} and indicator = 'low_income'"
    assert rules.rows(exits) == [(1, 0)]
    assert rules.rows(f"select gone, gone_poor from attrition {where}") == [(2, 1)]


def test_a_transition_needs_the_household_in_both_waves_and_an_empty_denominator_is_null(rules):
    assert rules.rows("""
        select at_risk, returned, return_rate from return_rates
        where township = 'Leaving' and year = 2022 and indicator = 'multidimensional'
    """) == [(0, 0, None)]


def test_an_indicator_that_lost_a_column_is_dropped_and_the_rest_rescaled(rules):
    where = "where township = 'Short' and year = 2021"
    assert rules.rows(f"select dropped, comparable from measured_waves {where}") == [
        (["unsafe"], False)
    ]
    assert rules.rows(f"select h, a, left_out from poverty_measures {where}") == [(0.5, 1, 0)]


def test_poverty_is_not_compared_between_waves_with_different_indicators(rules):
    where = "where township = 'Short' and year = 2021"
    assert dict(rules.rows(f"select indicator, return_rate from return_rates {where}")) == {
        "multidimensional": None,
        "low_income": 0.5,
        "unsafe": None,
    }
    changes = f"select distinct change from poverty_changes {where} and indicator is null"
    assert rules.rows(changes) == [(None,)]


def test_a_level_that_the_data_lacks_is_absent(rules):
    assert rules.rows("select distinct level from poverty_measures order by all") == [
        ("all",),
        ("township",),
    ]


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("from poverty_at(33)", "k must be"),
        ("from poverty_with({typo: 1}, 0.5)", "no indicator is named typo"),
        ("from poverty_with({unsafe: -1}, 0.5)", "weight must be"),
    ],
)
def test_a_what_if_that_makes_no_sense_says_so(rules, query, complaint):
    with pytest.raises(Exception, match=complaint):
        rules.rows(query)


def test_eight_twentieths_reach_a_cut_off_of_four_tenths(county):
    indicators = [f'd{n} = {{ when = "n > {n}", weight = 0.05 }}' for n in range(20)]
    fields = '[fields]\nyear = {}\nn = { type = "number" }\n[measure]\nk = 0.4\n[deprivations]'
    county.configure("\n".join([fields, *indicators]))
    county.drop("all.csv", "household_id,year,n\nseven,2020,7\neight,2020,8")
    run_measures(county)
    assert county.rows("select household_id from scores where poor") == [("eight",)]
    assert county.value("select status from stages where stage = 'dynamics'") == "skipped"


def test_a_split_is_neither_a_return_nor_an_exit_and_a_new_number_is_no_attrition(county):
    county.configure(SETTINGS.replace("township = {}", "person_id = {}"))
    before = {"parent": (50, "abcd"), "old": (50, "ef"), "other": (500, "g")}
    after = {"parent": (500, "ab"), "child": (50, "cd"), "new": (50, "ef"), "other": (500, "g")}
    rows = [
        f"{household},{year},{person},{income},no,no"
        for year, households in {2020: before, 2021: after}.items()
        for household, (income, people) in households.items()
        for person in people
    ]
    county.drop("all.csv", HEADER.replace("township", "person_id") + "\n".join(rows))
    run_measures(county)
    counts = "select at_risk, returned, were_deprived, exited from return_rates"
    assert county.rows(f"{counts} where indicator = 'multidimensional'") == [(1, 0, 0, 0)]
    assert county.rows("select gone, renumbered from attrition") == [(0, 1)]


def test_a_household_without_a_weight_is_left_out_of_every_rate(county):
    county.configure(SETTINGS.replace("township = {}", "weight = {}"))
    rows = ["a,2020,3,500", "a,2021,3,50", "b,2020,1,500", "b,2021,1,500", "c,2020,1,500"]
    text = "\n".join(f"{row},no,no" for row in [*rows, "c,2021,,50"])
    county.drop("all.csv", HEADER.replace("township", "weight") + text)
    run_measures(county)
    assert county.rows("select h, left_out from poverty_measures") == [(0, 0), (0.75, 1)]
    rates = "select at_risk, return_rate from return_rates where indicator = 'multidimensional'"
    assert county.rows(rates) == [(2, 0.75)]
    both = "select households_in_both, change from poverty_changes where measure = 'h'"
    assert county.rows(both) == [(2, 0.75)]


def test_the_officer_is_told_of_a_year_without_its_weights(county):
    county.configure(SETTINGS.replace("township = {}", "weight = {}"))
    county.drop("a.csv", "household_id,year,weight,income\na,2020,3,50")
    county.drop("b.csv", "household_id,year,wgt,income\na,2021,3,50")
    (told,) = [each for each in run_measures(county).problems if each.subject == "weight"]
    assert told.message.startswith("No file of 2021 has a column for weight")


def test_the_officer_is_told_when_blanks_leave_much_of_a_wave_out(county):
    county.configure(SETTINGS)
    rows = [
        f"{n},{year},North,50,no,{'' if n < blanks else 'no'}"
        for year, blanks in {2020: 4, 2021: 15}.items()
        for n in range(20)
    ]
    county.drop("all.csv", HEADER + "\n".join(rows))
    run = run_measures(county)
    (told,) = [problem for problem in run.problems if problem.kind == "left_out"]
    assert told.message.startswith("2021: poverty figures leave out 15 of 20 households")
    assert "unsafe" in told.message.lower()
    assert run.ok
