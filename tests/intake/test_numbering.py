import pytest

from povwatch.intake.draft import draft_settings
from povwatch.intake.rows import open_list_rows
from tests.intake.desk import SETTINGS, values

HEADER = "household,township,village,income\n"
WITHIN = '[identity]\nnumbered_within = ["township"]\n'
FLOOD = """
[lists.flood.fields]
household_id = {}
township = {}
damage = { type = "number" }
"""


def homes(township, base, village="Hill"):
    return "".join(f"{number},{township},{village},{base + number}\n" for number in range(1, 9))


def test_a_file_numbered_within_townships_is_refused_with_the_setting_that_reads_it(desk):
    file = {"2023/a.csv": HEADER + homes("North", 100) + homes("South", 200)}
    run = desk.take(file)
    assert not run.ok and 'numbered_within = ["township"]' in run.problems[0].message
    desk.county.configure(SETTINGS + WITHIN)
    assert desk.take(file).ok
    incomes = desk.incomes()
    assert (len(incomes), incomes["north/1"], incomes["south/1"]) == (16, 101, 201)


def test_another_townships_file_with_the_same_numbers_replaces_nobody(desk):
    desk.take({"2023/north.csv": HEADER + homes("North", 100)})
    south = {"2023/south.csv": HEADER + homes("South", 200)}
    assert "already stand for other households" in desk.take(south).problems[0].message
    assert desk.incomes()["1"] == 101
    desk.county.configure(SETTINGS + WITHIN)
    assert desk.take(south).ok
    assert sorted(desk.incomes().values()) == [*range(101, 109), *range(201, 209)]


def test_a_renamed_township_and_a_correction_are_still_the_same_households(desk):
    desk.take({"2023/a.csv": HEADER + homes("North", 100)})
    assert desk.take({"2023/b.csv": HEADER + homes("North Town", 100)}).ok
    assert desk.take({"2023/c.csv": HEADER + homes("North Town", 300)}).ok
    assert desk.take({"replace/2023/d.csv": HEADER + homes("Riverside", 400)}).ok
    assert sorted(desk.incomes().values()) == [*range(401, 409)]


def test_a_file_without_the_area_cannot_complete_its_numbers(desk):
    desk.county.configure(SETTINGS + WITHIN)
    run = desk.take({"2023/a.csv": "household,income\n1,5\n"})
    assert "no column for township" in run.problems[0].message


def test_a_departments_list_is_numbered_like_the_extracts(desk):
    desk.county.configure(SETTINGS + WITHIN + FLOOD)
    desk.take({"flood.csv": "household,township,damage\n1,South,900\n"})
    rows = desk.rows("select household_id from list_rows", lambda run: open_list_rows(run, "flood"))
    assert rows == [("south/1",)]


def test_a_draft_sees_numbers_that_start_again_in_each_village(tmp_path):
    text = HEADER + homes("North", 100) + homes("North", 200, "Ford") + homes("South", 300)
    (path := tmp_path / "survey.csv").write_text(text)
    read = dict(values(text, "household_id", "income", settings=draft_settings(path, "en")))
    assert (len(read), read["north/ford/2"]) == (24, 202)


def test_a_draft_takes_a_surveys_clusters_for_villages(tmp_path):
    rows = [
        f"{home},North,{cluster},{100 * cluster + home}" for cluster in (1, 2) for home in range(9)
    ]
    text = "\n".join(["hhid,district,psu,income", *rows, ""])
    (path := tmp_path / "survey.csv").write_text(text)
    read = dict(values(text, "household_id", "income", settings=draft_settings(path, "en")))
    assert (len(read), read["north/2/3"]) == (18, 203)


def test_households_that_share_numbers_unnoticed_need_a_person(county):
    county.configure(SETTINGS)
    rows = [f"{home},{age},{age + home}" for age in (30, 40) for home in range(9)]
    county.drop("2023/a.csv", "\n".join(["household,age,income", *rows, ""]))
    outcome = county.cli("run")
    assert outcome.status == 1 and "in 9 of 9 households" in outcome.err


@pytest.mark.parametrize("more", ["", WITHIN])
def test_an_area_in_another_letter_case_is_the_same_area(desk, more):
    desk.county.configure(SETTINGS + more)
    desk.take({"2022/a.csv": HEADER + homes("North", 100)})
    mixed = homes("NORTH", 200, "HILL").replace("1,NORTH", "1,north")
    assert desk.take({"2023/a.csv": HEADER + mixed}).ok
    desk.take({"replace/2022/b.csv": HEADER + homes("NORTH", 300).partition("\n")[2]})
    places = (
        "select year, township, village, count(*) from household_rows group by all order by all"
    )
    assert desk.rows(places) == [(2022, "North", "Hill", 7), (2023, "North", "Hill", 8)]


def test_namesakes_with_households_of_their_own_stay_apart_and_are_pointed_out(county):
    county.configure(SETTINGS)
    county.drop("2023/a.csv", HEADER + "1,North,Hill,5\n2,NORTH,Hill,6\n")
    assert "differ only in letter case" in county.cli("run").err
    assert county.rows("select township from households order by all") == [("NORTH",), ("North",)]


def test_spaces_that_pad_a_chinese_name_are_dropped():
    text = HEADER + "1,柳林 乡,河\u3000口,5\n2,Long Ford,Hill,6\n"
    assert values(text, "township", "village") == [("柳林乡", "河口"), ("Long Ford", "Hill")]
