import itertools

import pytest

from povwatch.errors import UsageError
from tests.intake.desk import SETTINGS

HOMES = "household,township,income\n"
PEOPLE = "household,township,size,income,person,age\n"
FAMILY = PEOPLE + "A,North,3,100,a1,40\nA,North,3,100,a2,38\nA,North,3,100,a3,9\n"
HELD = "select household_id, cause from held_rows order by all"


def test_income_is_never_summed_over_members(desk):
    desk.take({"2023/people.csv": FAMILY})
    assert desk.rows("select year, size, income from household_rows") == [(2023, 3, 100)]
    assert len(desk.members()) == 3


def test_members_who_disagree_give_the_commonest_value(desk):
    desk.take({"2023/people.csv": FAMILY.replace("100,a1", "999,a1")})
    assert desk.incomes() == {"A": 100}
    assert desk.members("income") == [(100,), (100,), (999,)]


def test_a_household_sheet_gives_the_facts_and_never_wipes_the_members(desk):
    desk.take({"2023/people.csv": FAMILY})
    desk.take({"2023/homes.csv": "household,income,water\nA,150,yes\n"})
    facts = "select township, size, income, water from household_rows"
    assert desk.rows(facts) == [("North", 3, 150, True)]
    assert len(desk.members()) == 3


def test_a_corrected_list_of_people_comes_before_an_older_household_sheet(desk):
    desk.take({"2023/homes.csv": "household,income,water\nA,150,yes\n"})
    steps = [("first", 100, 150), ("again", 100, 150), ("corrected", 30, 30), ("back", 100, 100)]
    for age, (name, given, expected) in enumerate(steps):
        desk.take({f"2023/{name}.csv": PEOPLE + f"A,North,1,{given},a1,{age}\n"})
        assert desk.rows("select income, water from household_rows") == [(expected, True)], name
    desk.take({"2023/water.csv": "household,water\nA,no\n"})
    assert desk.incomes() == {"A": 100}
    desk.take({"2023/last.csv": "household,income\nA,40\n"})
    assert desk.incomes() == {"A": 40}


def test_correcting_one_fact_in_a_list_of_people_leaves_the_sheets_other_facts(desk):
    people = "household,person,income,water\nA,a1,12000,{}\n"
    desk.take({"2023/p.csv": people.format("no"), "2023/s.csv": "household,income\nA,5000\n"})
    desk.take({"2023/p2.csv": people.format("yes")})
    assert desk.rows("select income, water from household_rows") == [(5000, True)]


def test_members_that_a_correction_drops_are_pointed_out(desk):
    desk.take({"2023/p.csv": "household,person,age\nA,a1,40\nA,a2,38\nB,b1,70\n"})
    run = desk.take({"2023/p2.csv": "household,person,age\nA,a2,39\nB,b1,71\n"})
    assert "fewer_members" in [problem.kind for problem in run.problems]
    assert "now have fewer members: 1." in desk.receipt(2)


def test_a_later_file_replaces_its_households_and_the_receipt_counts_those_it_lacks(desk):
    desk.take({"2023/all.csv": HOMES + "A,North,1\nB,North,2\nC,South,3\n"})
    desk.take({"2023/fix.csv": HOMES + "A,North,\n"})
    assert desk.incomes() == {"A": None, "B": 2, "C": 3}
    assert "that stay: 1." in desk.receipt(2)
    assert "other townships, which stay: 1." in desk.receipt(2)


def test_a_correction_leaves_other_years_alone(desk):
    desk.take({"2022/a.csv": HOMES + "A,North,1\n", "2023/a.csv": HOMES + "A,North,1\n"})
    desk.take({"2023/fix.csv": HOMES + "A,North,5\n"})
    assert desk.rows("select year, income from household_rows order by 1") == [(2022, 1), (2023, 5)]


def test_a_correction_that_lacks_a_column_keeps_what_it_held(desk):
    desk.take({"2023/all.csv": "household,township,income,water\nA,North,1,yes\n"})
    desk.take({"2023/fix.csv": "household,income\nA,7\n"})
    assert desk.rows("select township, income, water from household_rows") == [("North", 7, True)]


def test_an_export_cut_in_the_middle_of_a_household_is_whole_again(desk):
    lines = FAMILY.replace("North,3", "North,1").splitlines(keepends=True)
    desk.take({"2023/1.csv": "".join(lines[:2]), "2023/2.csv": PEOPLE + "".join(lines[2:])})
    assert len(desk.members()) == 3


def test_fewer_members_than_the_stated_size_merge_by_person(desk):
    desk.take({"2023/people.csv": FAMILY})
    desk.take({"2023/fix.csv": PEOPLE + "A,North,3,120,a3,10\n"})
    assert desk.members() == [("a1", 40), ("a2", 38), ("a3", 10)]
    assert desk.incomes() == {"A": 120}


def test_a_correction_without_a_size_goes_by_the_size_known_before(desk):
    desk.take({"2023/people.csv": FAMILY})
    desk.take({"2023/fix.csv": "household,person,age\nA,a3,10\n"})
    assert desk.members("age, income") == [(10, 100), (38, 100), (40, 100)]


def test_a_whole_household_sent_again_drops_the_member_who_left(desk):
    desk.take({"2023/people.csv": FAMILY})
    desk.take({"2023/fix.csv": PEOPLE + "A,North,2,100,a1,40\nA,North,2,100,a3,9\n"})
    assert desk.members() == [("a1", 40), ("a3", 9)]


def test_a_member_is_recognised_across_layouts_by_the_linking_key_or_the_name(desk):
    desk.county.configure(SETTINGS + '[identity]\nperson = "left(id_number, 3)"')
    desk.take(
        {"2023/a.csv": "household,size,person,id number,name,age\nA,3,1,111,X,1\nA,3,2,222,Y,2\n"}
    )
    desk.take({"2023/b.csv": "household,id number,age\nA,11144,5\n"})
    desk.take({"2023/c.csv": "household,name,age\nA,Y,6\n"})
    assert desk.members() == [("1", 5), ("2", 6)]


def test_twins_without_numbers_stay_two_people_even_if_the_file_comes_twice(desk):
    twins = "household,age\nA,4\nA,4\n"
    desk.take({"2023/a.csv": twins, "2023/b.tsv": twins.replace(",", "\t")})
    assert desk.members("age") == [(4,), (4,)]


def test_identical_rows_collapse(desk):
    desk.take(
        {"2023/a.csv": FAMILY + "A,North,3,100,a3,9\n", "2023/b.csv": HOMES + "B,North,1\n" * 2}
    )
    assert (desk.incomes(), len(desk.members()), desk.rows(HELD)) == ({"A": 100, "B": 1}, 3, [])


def test_one_person_twice_with_different_values_is_left_for_the_checks(desk):
    desk.take({"2023/a.csv": FAMILY + "A,North,3,100,a3,19\n"})
    assert desk.members()[2:] == [("a3", 9), ("a3", 19)]


def test_two_sheets_with_different_columns_are_joined(desk):
    desk.take({"2023/a.csv": HOMES + "A,North,1\n", "2023/b.csv": "household,water\nA,no\n"})
    assert desk.rows("select income, water from household_rows") == [(1, False)]


def test_conflicting_rows_are_held_back_and_named_until_corrected(desk):
    run = desk.take({"2023/a.csv": HOMES + "A7,North,1\nB,North,2\nA7,North,3\n"})
    assert (desk.incomes(), desk.rows(HELD)) == ({"B": 2}, [("A7", "different_values")])
    assert "A7 in 2023: this batch gives different values for income" in desk.receipt(1)
    assert "rows: 2, 4" in desk.receipt(1)
    assert [problem.kind for problem in run.problems] == ["conflict"]
    desk.take({"2023/fix.csv": HOMES + "A7,North,3\n"})
    assert (desk.incomes(), desk.rows(HELD)) == ({"A7": 3, "B": 2}, [])


def test_a_conflicting_correction_leaves_the_earlier_rows_in_force(desk):
    desk.take({"2023/a.csv": HOMES + "A,North,1\n"})
    desk.take({"2023/b.csv": HOMES + "A,North,2\n", "2023/c.csv": HOMES + "A,North,3\n"})
    assert (desk.incomes(), desk.rows(HELD)) == ({"A": 1}, [("A", "different_values")])
    desk.withdraw("b.csv")
    assert (desk.incomes(), desk.rows(HELD)) == ({"A": 3}, [])


def test_members_in_two_counties_are_held_back(desk):
    desk.take({"2023/a.csv": "household,county,person\nA,East,1\nA,West,2\nB,East,3\n"})
    assert (list(desk.incomes()), desk.rows(HELD)) == (["B"], [("A", "two_counties")])


def test_another_countys_household_of_the_same_number_replaces_nothing(desk):
    desk.take({"2023/east.csv": "household,county,income\nA,East,1\n"})
    desk.take({"2023/west.csv": "household,county,income\nA,West,2\nB,West,3\n"})
    assert (desk.incomes(), desk.rows(HELD)) == ({"A": 1, "B": 3}, [("A", "two_counties")])


def test_the_replace_folder_replaces_whole_townships_and_withdrawing_undoes_it(desk):
    people = FAMILY + "B,North,1,200,b1,70\nC,South,1,300,c1,50\n"
    desk.take({"2023/people.csv": people, "2022/people.csv": people})
    desk.take({"replace/2023/north.csv": HOMES + "A,North,110\n"})
    now = "select household_id, income from household_rows where year = 2023 order by 1"
    assert desk.rows(now) == [("A", 110), ("C", 300)]
    assert desk.rows("select year, count(*) from person_rows group by 1 order by 1") == [
        (2022, 5),
        (2023, 4),
    ]
    assert "were removed: 1." in desk.receipt(3)
    desk.withdraw(3)
    assert desk.rows(now) == [("A", 100), ("B", 200), ("C", 300)]


def test_a_replaced_household_does_not_reappear_where_it_lived_before(desk):
    desk.take({"2023/a.csv": HOMES + "A,South,1\n"})
    desk.take({"2023/b.csv": HOMES + "A,North,2\n"})
    desk.take({"replace/2023/c.csv": HOMES + "B,North,3\n"})
    assert desk.incomes() == {"B": 3}


def test_a_file_already_in_force_changes_nothing(desk):
    whole = HOMES + "A,North,1\nB,North,2\n"
    desk.take({"2023/all.csv": whole, "2023/all (2).csv": whole})
    desk.take({"2023/fix.csv": HOMES + "A,North,5\n"})
    desk.take({"2023/again.csv": whole})
    assert desk.incomes() == {"A": 5, "B": 2}
    assert (desk.rows("select count(*) from store.extracts"), desk.files("inbox")) == ([(2,)], [])


def test_a_superseded_or_withdrawn_file_can_be_sent_again(desk):
    first = HOMES + "A,North,1\n"
    for content in (first, HOMES + "A,North,2\n", first):
        desk.take({"2023/a.csv": content})
    assert desk.incomes() == {"A": 1}
    with pytest.raises(UsageError, match="Several files"):
        desk.withdraw("a.csv")
    desk.withdraw(3)
    assert desk.incomes() == {"A": 2}
    desk.take({"2023/a.csv": first})
    assert desk.incomes() == {"A": 1}


def test_withdrawing_a_file_gives_what_never_sending_it_would(desk):
    files = [
        FAMILY,
        PEOPLE + "A,North,3,120,a3,10\nB,North,1,5,b1,1\n",
        "household,person,name\nA,a1,X\n",
    ]
    everything = "from person_rows order by all"
    for number in (0, 2):
        desk.take({f"2022/{number}.csv": files[number]})
    for number, content in enumerate(files):
        desk.take({f"2023/{number}.csv": content})
    desk.withdraw("2023/1.csv")
    rows = desk.rows(everything.replace("from", "select * exclude (year) from"))
    assert len(rows) == 6
    assert rows[::2] == rows[1::2]


def test_a_correction_whose_numbers_lost_their_leading_zeros_makes_no_second_household(desk):
    desk.take({"2023/a.csv": HOMES + "0012,North,1\n"})
    assert "leading zeros" in desk.take({"2023/b.csv": HOMES + "12,North,2\n"}).problems[0].message
    assert desk.incomes() == {"0012": 1}


def test_the_order_of_rows_does_not_matter(desk):
    rows = ["A,North,2,100,a1,40\n", "A,North,2,200,a2,38\n", "A,North,2,,a2,39\n"]
    orders = enumerate(itertools.permutations(rows), start=2001)
    desk.take({f"{year}/a.csv": PEOPLE + "".join(order) for year, order in orders})
    assert len(desk.rows("select distinct * exclude (year) from household_rows")) == 1


def test_one_years_export_in_another_years_folder_is_pointed_out(desk):
    desk.take({"2023/a.csv": HOMES + "A,North,1\n"})
    run = desk.take({"2022/a.csv": HOMES + "A,North,1\n"})
    (problem,) = [each for each in run.problems if each.kind == "other_year"]
    assert "2022/a.csv (extract 2) is the very same file as 2023/a.csv" in problem.message
