"""Each check finds the household that breaks its rule, and no household that keeps it."""

import fastexcel
import pytest

from povwatch.settings import parse_settings
from tests.checks.stages import quality_page, run_checks
from tests.county import County
from tests.registry.exports import SETTINGS, household, id_number, person

INCOME = "人均纯收入（元）"
WATCHED = {"监测对象类别": "脱贫不稳定户", "风险是否已消除": "否", "识别监测时间": "202201"}
CLEARED = WATCHED | {"风险是否已消除": "是", "消除监测时间": "2023年05月"}
NO_LABOUR = {"劳动技能": "丧失劳动力"}
CHILD = {"born": 2013, "与户主关系": "之子", "文化程度": "", "劳动技能": "无劳动力"}
PUPIL = CHILD | {"在校生状况": "小学"}
UNINSURED = {"是否参加城乡居民基本医疗保险": "否"}
ILL = {"健康状况": "长期慢性病,残疾"}


def risk(name, **cells):
    return WATCHED | {"致贫/返贫风险1": "其他", "致贫/返贫风险2": name} | cells


# The one check expected, or a sound case's name; the household's facts; its second member.
CASES = {
    "sound": ({}, PUPIL),
    "sound_exactly_on_the_line": ({INCOME: 7300}, {}),
    "sound_income_blank": ({INCOME: ""}, {}),
    "sound_monitored_and_low": (WATCHED | {INCOME: 5000, "是否危房户": "是"}, {}),
    "sound_cleared": (CLEARED, {}),
    "sound_cleared_after_six_months": (CLEARED | {"识别监测时间": "20221101"}, {}),
    "sound_insured_at_work": ({}, UNINSURED | {"是否参加城镇职工基本医疗保险": "是"}),
    "sound_six_and_not_yet_at_school": ({}, CHILD | {"born": 2017, "在校生状况": "学龄前儿童"}),
    "sound_help_on_one_member": (risk("因病"), ILL | {"健康帮扶": "医疗救助"}),
    "sound_without_a_number": ({"证件号码": "9" * 18}, {"证件号码": "9" * 18}),
    "sound_disability_certificate": ({}, {"证件号码": id_number(900) + "43"}),
    "sound_old_number": ({}, {"证件号码": "990000800315901"}),
    "missed_low_income": ({INCOME: 6900}, {}),
    "missed_unsafe_house": ({"是否危房户": "是"}, {}),
    "missed_unsafe_water": ({"是否解决安全饮用水": "否"}, {}),
    "missed_uninsured": ({}, UNINSURED),
    "missed_out_of_school": ({}, CHILD),
    "cleared_low_income": (CLEARED | {INCOME: 7299.5}, {}),
    "cleared_no_labour": (CLEARED | NO_LABOUR, {}),
    "cleared_unsafe_house": (CLEARED | {"是否危房户": "是"}, {}),
    "cleared_unsafe_water": (CLEARED | {"是否解决安全饮用水": "否"}, {}),
    "cleared_uninsured": (CLEARED, UNINSURED),
    "cleared_out_of_school": (CLEARED, CHILD),
    "cleared_too_soon": (CLEARED | {"识别监测时间": "202302"}, {}),
    "no_health_help": (risk("因病"), ILL),
    "no_education_help": (risk("因学"), PUPIL),
    "no_disability_help": (risk("因残"), ILL),
    "no_housing_help": (risk("因安全住房"), {}),
    "no_water_help": (risk("因安全饮水"), {}),
    "no_labour_no_allowance": (WATCHED | NO_LABOUR, {}),
    "workers_on_welfare_only": (WATCHED, {"享受低保政策情况": "农村低保"}),
    "no_head": ({"与户主关系": "配偶"}, {}),
    "two_heads": ({}, {"与户主关系": "户主"}),
    "size_unlike_members": ({"家庭人口数": 3}, {}),
    "illness_but_all_healthy": (risk("因病", 健康帮扶="医疗救助"), {}),
    "school_but_no_pupil": (risk("因学", 教育帮扶="雨露计划"), {}),
    "disability_but_nobody_disabled": (risk("因残", 综合保障="临时救助", 就业帮扶="培训"), {}),
    "income_out_of_range": ({INCOME: 100_001}, {}),
    "child_as_labour": ({}, PUPIL | {"劳动技能": "普通劳动力"}),
    "work_months_out_of_range": ({}, {"务工时间（月）": 180}),
    "floor_area_zero": ({"住房面积": 0}, {}),
    "road_too_far": ({"与村主干路距离": 800}, {}),
    "bad_id_number": ({}, {"证件号码": "990000198003159020"}),
    "members_disagree": ({}, {"是否危房户": "是"}),
}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    county = County(tmp_path_factory.mktemp("checked"))
    county.configure(SETTINGS)
    rows = []
    for serial, (name, (facts, second)) in enumerate(CASES.items()):
        head = {} if "证件号码" in facts else person(2 * serial)
        rows += household(name, [head, person(2 * serial + 1, **second)], facts)
    county.drop("2023/people.csv", rows)
    run_checks(county)
    return county


@pytest.mark.parametrize("name", CASES)
def test_a_household_is_found_by_the_one_check_that_it_fails(checked, name):
    found = checked.rows("select check_id from findings where household_id = ?", name)
    assert found == ([] if name.startswith("sound") else [(name,)])


def test_every_check_of_the_profile_has_a_case_and_an_instruction_in_both_languages():
    checks = parse_settings(SETTINGS).checks
    assert set(checks) - set(CASES) == {"low_income_status_unknown"}
    assert all(check.instruction.en and check.instruction.zh for check in checks.values())
    assert all(check.cause and check.message for check in checks.values() if check.lead)


def test_a_message_gives_the_values_to_check(checked):
    messages = dict(checked.rows("select check_id, message from findings"))
    assert messages["missed_low_income"].endswith("is 6,900 against a monitoring line of 7,300")
    assert "7,299.5 against" in messages["cleared_low_income"]
    assert messages["size_unlike_members"] == "The stated size is 3; member rows: 2"
    assert messages["members_disagree"] == "The members' rows differ in: 危房户"


def test_no_id_number_is_published_or_reaches_the_workbook(checked):
    number = id_number(0)
    assert number[:17].encode() not in checked.workspace.published.read_bytes()
    sheets = read_workbook(checked)
    assert number[:17] not in str(sheets)
    assert {row[3] for row in sheets["Findings"]} == {n for n in CASES if not n.startswith("sound")}
    assert not (checked.workspace.out / "quality.xlsx").stat().st_mode & 0o077


def read_workbook(county):
    book = fastexcel.read_excel(county.workspace.out / "quality.xlsx")
    return {name: book.load_sheet(name).to_polars().rows() for name in book.sheet_names}


def test_a_household_sheet_alone_finds_low_incomes_and_says_what_it_could_not_check(county):
    county.configure(SETTINGS)
    county.drop(
        "sheet.csv",
        "乡,村,户编号,户主姓名,年度,家庭人口数,人均纯收入,低保金\n"
        "青山镇,上河村,1,示例甲,2023,3,6000,2400\n青山镇,上河村,2,示例乙,2023,2,9000,0\n",
    )
    run_checks(county)
    assert county.rows("select check_id, household_id from findings") == [
        ("low_income_status_unknown", "1")
    ]
    assert county.value("select unjudged from checks where check_id = 'missed_uninsured'") == 2
    assert county.rows("select allowance, workers from households order by household_id") == [
        (True, None),
        (False, None),
    ]
    assert "a member uninsured (households not checked: 2)" in quality_page(county)
