import pytest

from povwatch.intake.formats import delimited
from povwatch.intake.refusal import Refused
from tests.intake.desk import SETTINGS, read, values, xlsx

LEDGER = """\
青山镇2023年监测台账,,,,,,,
填报单位：青山镇,,,,,,,
序号,乡（镇）,村,户编号,家庭成员,,人均纯收入,监测对象类别
,,,,姓名,年龄,（元）,
1,青山镇,上河村,A1,Sample 1,40,6500,脱贫不稳定户
,,,,Sample 2,38,,
2,,,A2,Sample 3,70,3000,
序号,乡（镇）,村,户编号,家庭成员,,人均纯收入,监测对象类别
,,,,姓名,年龄,（元）,
,,,,Sample 4,68,,
3,,下河村,A3,Sample 5,50,9000,
小计,,,3,5,,18500,
4,白水乡,上河村,A4,Sample 6,20,100,
合 计,,,,,,18600,
,,,,填表人：Sample 9,,,
"""


def test_a_township_ledger_gives_its_households_and_nothing_else():
    fields = ("township", "village", "household_id", "age", "income", "monitored")
    assert values(LEDGER, *fields, origin="台账.csv") == [
        ("青山镇", "上河村", "A1", 40, 6500, "脱贫不稳定户"),
        ("青山镇", "上河村", "A1", 38, 6500, "脱贫不稳定户"),
        ("青山镇", "上河村", "A2", 70, 3000, "no"),
        ("青山镇", "上河村", "A2", 68, 3000, "no"),
        ("青山镇", "下河村", "A3", 50, 9000, "no"),
        ("白水乡", "上河村", "A4", 20, 100, "no"),
    ]
    reading = read(LEDGER, origin="台账.csv")
    assert reading.totals.rows() == [(2023, 4, 6)]
    assert reading.tables[0].skipped == {"header": [8, 9], "note": [15], "total": [12, 14]}


def test_merged_cells_of_a_workbook_are_filled_exactly():
    rows = [["township", "household"], *([name, n] for n, name in enumerate("NNSS", 1)), [None, 5]]
    book = xlsx([rows[0], [None, 1], [None, 2], *rows[3:]], lambda s: s.merge_range("A2:A3", "N"))
    assert values(book, "township") == ["N", "N", "S", "S", None]


def test_a_stray_blank_township_is_not_taken_from_the_household_above():
    text = "household,township\n1,North\n2,North\n3,\n4,South\n"
    assert values(text, "township") == ["North", "North", None, "South"]


def test_a_person_with_other_facts_and_no_number_joins_no_household():
    text = "household,name,income\nA1,X,100\n,Y,200\nA2,Z,300\n"
    (table,) = read(text).tables
    assert (table.rows["name"].to_list(), table.skipped) == (["X", "Z"], {"no_key": [3]})


def test_a_fact_given_on_the_heads_row_alone_is_not_blank_for_the_others():
    text = "household,name,monitored\nA1,X,yes\nA1,Y,\nA2,Z,\n"
    assert values(text, "monitored") == ["yes", None, "no"]


@pytest.mark.parametrize(
    "header",
    [
        "人均纯收入（元）",
        "人均纯收入(元)",
        " 人均 纯收入 ",
        '"人均\n纯收入"',
        "*人均纯收入",
        "INCOME",
    ],
)
def test_a_header_is_known_however_it_is_typed(header):
    assert values(f"户编号,{header}\nA1,5\n", "income") == [5]


@pytest.mark.parametrize("header", ["人均纯收入（万元）", "income (month)", "income last year"])
def test_a_header_that_means_something_else_is_not_taken_for_a_field(header):
    assert read(f"户编号,{header}\nA1,5\n").tables[0].ignored == [header]


def test_a_group_name_tells_two_columns_of_one_name_apart():
    settings = SETTINGS + 'head = { headers = ["户主姓名"] }\nwages = { headers = ["务工收入"] }'
    text = "户编号,户主,务工,种植\n,姓名,收入,收入\nA1,X,1,2\n"
    assert values(text, "head", "wages", settings=settings) == [("X", "1")]


def test_a_header_that_occurs_twice_uses_the_first_and_says_where_they_differ():
    text = "household,income,income\nA1,1,1\nA2,,2\nA3,3,4\n"
    assert values(text, "income") == [1, 2, 3]
    assert read(text).tables[0].notes[-1].values["rows"] == 1


def test_totals_notes_and_units_under_a_leading_household_column_are_no_households():
    text = "household,income\n(number),(yuan)\nA1,1\nTotal,1\nPrepared by: the office,\n```\n"
    assert values(text, "household_id") == ["A1"]


def test_households_may_be_numbered_in_any_way():
    names = ["Alpha", "甲", "12-3/4", "N:07", "North 7", "青山镇上河村一组7号"]
    text = "household,income\n" + "".join(f"{name},1\n" for name in names)
    assert values(text, "household_id") == names


@pytest.mark.parametrize("small", [delimited.SMALL, 0])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_row_shifted_by_an_unquoted_comma_is_skipped_and_listed(monkeypatch, small, end):
    monkeypatch.setattr(delimited, "SMALL", small)
    (table,) = read(end.join(["household,income,water", "A1,6,500,", "A2,1,yes", "A3,2,"])).tables
    assert (table.rows["income"].to_list(), table.skipped) == ([1, 2], {"overflows": [2]})


def test_a_sheet_of_heads_is_a_household_sheet():
    (table,) = read("household,size,age\nA1,3,40\nA2,2,60\n").tables
    assert (table.layout, table.ignored) == ("household", ["age"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("household,income,size\nA1,1,2\nhousehold,size,income\nA2,2,1\n", "second_header"),
        ("单位：万元\nhousehold,income\nA1,0.65\n", "scaled"),
        ("household,income\n,1\n,2\nA1,3\n", "rows"),
    ],
)
def test_a_layout_that_would_be_misread_is_refused(text, expected):
    with pytest.raises(Refused) as refusal:
        read(text)
    assert refusal.value.cause == expected


@pytest.mark.parametrize(
    ("origin", "title", "year"),
    [
        ("2021/户信息_20231218.csv", "", 2021),
        ("replace/2021年/north/a.csv", "2019年名单", 2021),
        ("2022户信息 (22).csv", "", 2022),
        ("户信息_20231218.csv", "2022年度名单（共2015户）", 2022),
        ("a_2022.csv", "导出时间：2023年12月18日", 2022),
        ("panel-2022.csv", "Exported on 5 January 2024", 2022),
        ("户信息_20231218.csv", "", "no_year"),
        ("户信息 2023-12-18.csv", "", "no_year"),
        ("2022-2023.csv", "", "two_years"),
        ("2022.csv", "2023年名单", "two_years"),
    ],
)
def test_the_year_comes_from_the_folder_else_the_title_or_name(origin, title, year):
    try:
        (found,) = values(f"{title}\nhousehold,income\nA1,1\n", "year", origin=origin)
    except Refused as refusal:
        found = refusal.cause
    assert found == year


def test_a_year_in_a_column_groups_name_is_not_the_sheets():
    text = "household,2020 help,\n,kind,amount\nA1,a,1\n"
    settings = SETTINGS + "amount = {}"
    assert values(text, "year", origin="2023.csv", settings=settings) == [2023]


def test_a_year_column_comes_first_and_may_hold_many_years_or_waves():
    text = "household,year\nA1,2021年\nA1,2022.0\nA1,3\nA2,\n"
    assert values(text, "year", origin="2023/a.csv") == [2021, 2022, 3]
    assert read(text).tables[0].skipped == {"no_year": [5]}


def test_a_spreadsheets_own_subtotals_are_no_households():
    rows = ["1,50", "North Total,50", "Gesamtergebnis,50", "Totale,50", "2,60"]
    assert values("\n".join(["household,income", *rows, ""]), "household_id") == ["1", "2"]


def test_a_fiscal_year_is_its_first_year():
    years = ["2011-12", "2018/19", "2019-2020", "FY2021", "FY 2022/23", "1999/00"]
    text = "".join(f"A,{year}\n" for year in years)
    assert values("household,year\n" + text, "year") == [2011, 2018, 2019, 2021, 2022, 1999]


def test_damaged_id_numbers_are_reported_and_the_households_are_still_read():
    reading = read("household,id number,income\nA1,4.10423E+17,3\nA2,4.10423E+17,9\n")
    assert reading.tables[0].rows.select("id_number", "income").rows() == [(None, 3), (None, 9)]
    assert reading.counts()["cells_not_understood"] == 2
