from collections import Counter
from fractions import Fraction

import pytest

from povwatch.settings import parse_settings
from tests.checks.stages import run_stages
from tests.registry.exports import SETTINGS, household, id_number, person


def profile(name):
    return parse_settings(f'profile = "{name}"')


@pytest.mark.parametrize(
    ("name", "features", "dimensions"),
    [("china-registry", 36, 7), ("cfps", 14, 5), ("livelihoods", 18, 6)],
)
def test_a_profile_has_its_papers_shape_and_labels_in_both_languages(name, features, dimensions):
    settings = profile(name)
    assert len(settings.features) == features
    assert len({feature.dimension for feature in settings.features.values()}) == dimensions
    for entry in [*settings.features.values(), *settings.deprivations.values()]:
        dimension = settings.dimensions[entry.dimension]
        assert all((entry.label.en, entry.label.zh, dimension.en, dimension.zh))


@pytest.mark.parametrize("name", ["china-registry", "cfps"])
def test_each_of_the_five_dimensions_weighs_a_fifth(name):
    weights = Counter()
    for deprivation in profile(name).deprivations.values():
        weights[deprivation.dimension] += deprivation.weight
    assert list(weights.values()) == [Fraction(1, 5)] * 5


def test_age_and_sex_come_from_an_old_id_number_and_a_head_without_one_is_no_child(county):
    county.configure(SETTINGS)
    numbers = {"1": "990101500101001", "2": "990101195001010024", "3": "999999999999999999"}
    for name, number in numbers.items():
        county.drop(f"2023/{name}.csv", household(name, [person(1, 证件号码=number)]))
    run_stages(county)
    found = county.rows(
        "select elderly_members, male_share, dropouts from households order by household_id"
    )
    assert found == [(1, 100, 0), (1, 0, 0), (None, None, 0)]


def test_members_roll_up_to_the_households_features(county):
    county.configure(SETTINGS)
    pupil = {"文化程度": "", "在校生状况": "七年级", "劳动技能": "无劳动力", "务工时间（月）": ""}
    elder = {
        "健康状况": "长期慢性病,残疾",
        "劳动技能": "丧失劳动力",
        "享受低保政策情况": "农村低保",
    }
    members = [
        person(1, 劳动技能="技能劳动力", 文化程度="高中", **{"务工时间（月）": 9}),
        person(2, 健康状况="患有大病", 公益性岗位="保洁员", **{"务工时间（月）": ""}),
        person(4, 2010, 与户主关系="之女", **pupil),
        person(6, 1950, 与户主关系="之母", **elder),
    ]
    county.drop("2023/people.csv", household("1", members))
    run_stages(county)
    expected = {
        "income": 12000, "size": 4, "chronic_members": 1, "ill_members": 1, "disabled_members": 1,
        "uninsured_members": 0, "pupils": 1, "dropouts": 0, "elderly_members": 1, "dependency": 50,
        "floor_per_head": 20, "generations": 3, "male_share": 25, "workers": 2, "schooling": 12,
        "skilled_workers": 1, "work_months": 4.5, "allowance": True, "public_job": True,
        "safe_water": True, "toilet": None, "other_land": None, "wage_income": None,
    }  # fmt: skip
    assert county.query(f"select {', '.join(expected)} from households") == [expected]


def test_the_recorded_state_follows_the_columns_that_a_layout_has(county):
    county.configure(SETTINGS)
    county.drop(
        "2019/old.csv",
        "户编号,姓名,脱贫属性,饮水是否困难,人均纯收入\n"
        "1,示例,未脱贫,是,9000\n2,示例,返贫,否,9000\n3,示例,已脱贫(享受政策),否,9000\n",
    )
    county.drop(
        "2022/new.csv",
        "户编号,姓名,易返贫致贫户(监测对象)类型,风险是否消除,人均纯收入\n"
        "1,示例,边缘易致贫户,否,9000\n2,示例,脱贫不稳定户,是,9000\n3,示例,,,9000\n",
    )
    run_stages(county, "measure", "known_states", "classifier", "states", "continuity", "checks")
    recorded = "select year, household_id, state from states where source = 'recorded' order by all"
    assert county.rows(recorded) == [
        (2019, "1", "poor"),
        (2019, "2", "poor"),
        (2022, "1", "unstable"),
        (2022, "2", "stable"),
        (2022, "3", "stable"),
    ]
    water = "select safe_water from households where year = 2019 order by household_id"
    assert county.rows(water) == [(False,), (True,), (True,)]


def test_cfps_follows_the_papers_cut_offs_and_scales_at_their_edges(county):
    county.configure('profile = "cfps"')
    county.drop(
        "cfps.csv",
        "fid,year,income,size,worst_health,policies,spending,medical_spending,education_spending,"
        "gift_spending,children_out_of_school,least_schooling,most_schooling,floor_area,"
        "electricity_bill,young_workers,car,fuel,water\n"
        "worst,2018,2994,2,5,0,1000,1001,601,1000,1,9,0,30,19,0,0,firewood,rain\n"
        "edge,2018,2995,4,4,4,1000,600,200,2001,0,10,12,61,20,1,1,coal,spring\n"
        "best,2018,30001,2,1,3,1000,0,0,4001,0,12,15,101,101,2,1,solar,purified\n"
        "blank,2018,-8,-8,-8,-1,0,0,0,-2,-8,-8,-8,-1,-1,-8,-8,other,-8\n",
    )
    run_stages(county, "measure")
    features = ", ".join(profile("cfps").features)
    steps = {
        row[0]: row[1:] for row in county.rows(f"select household_id, {features} from households")
    }
    assert steps == {
        "worst": (3, 5, 3, 4, 3, 2, 5, 5, 2, 5, 5, 5, 4, 1),
        "edge": (3, 4, 2, 2, 1, 1, 2, 3, 1, 4, 4, 5, 2, 0),
        "best": (1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0),
        "blank": (None,) * 14,
    }
    counts = "select household_id, sum(deprived::int) from deprivations group by all"
    assert {k: v for k, v in county.rows(counts) if k != "blank"} == {
        "worst": 12,
        "edge": 0,
        "best": 0,
    }


def test_livelihoods_reads_the_papers_column_names_and_groups_by_the_self_rating(county):
    county.configure('profile = "livelihoods"')
    indexes = {f"X{number}": 3 for number in range(1, 19)}
    rows = [
        {"household_id": rating, "year": 2024, "self_rating": rating, **indexes}
        for rating in (1, 2, 3, 5, 9)
    ]
    county.drop("survey.csv", rows)
    run_stages(county, "measure", "known_states", "classifier", "states", "continuity", "checks")
    recorded = "select household_id, state from states where source = 'recorded' order by all"
    assert county.rows(recorded) == [("1", "poor"), ("2", "poor"), ("3", "stable"), ("5", "stable")]
    assert county.rows("select household_id, check_id from findings") == [("9", "off_the_scale")]
    assert county.value("select min(disaster_safety) from households") == 3


PERSON_LIST_2022 = """
序号=1 县(市、区、旗)=示例县 乡(镇)=青山镇 行政村=上河村 自然村=一组 户编号=0012 人编号=8001
姓名=示例 证件号码={id} 人数=1 与户主关系=户主 民族=汉族 文化程度=文盲或半文盲 在校生状况=
健康状况=患有大病 劳动技能=弱劳动力或半劳动力 务工时间（月）=3 是否参加大病保险=否 致贫原因1=因病
危房户=否 是否解决安全饮用水=是 人均纯收入=6500元 户联系电话=10000000001 人联系电话=10000000002
首次识别时间=201312 人员识别时间=201312 户类型=脱贫户 易返贫致贫户(监测对象)类型=突发严重困难户
风险是否消除=否 风险识别时间=2022年05月 风险消除时间=
"""
HOUSEHOLD_SHEET = """
省=示例省 市=示例市 县=示例县 乡=青山镇 村=上河村 户编号=0012 户主姓名=示例 户主证件号码={id}
家庭人口数=1 年度=2022 是否危房户=否 人均纯收入=6500 是否解决安全饮用水=是 开户银行名称=示例银行
银行卡号=0000111122223333 主要致贫原因=因病 工资性收入=3000 生产经营性收入=1000 财产性收入=0
转移性收入=4000 低保金=0 五保金=3000 养老保险金=0 生态补偿金=100 生产经营性支出=1500
耕地面积（亩）=2.5 林地面积（亩）=1 林果面积（亩）= 水面面积=0.5 是否加入农民专业合作组织=是
是否通生产用电=否 是否通生活用电=是 与村主干路距离=0.3 入户路类型=砂石路 住房面积=45
是否有卫生厕所=是 主要燃料类型=干畜粪 是否有龙头企业带动=否
"""


def test_a_person_list_and_its_household_sheet_are_joined_with_all_their_columns(county):
    county.configure(SETTINGS)
    for name, layout in (("people", PERSON_LIST_2022), ("homes", HOUSEHOLD_SHEET)):
        cells = layout.format(id=id_number(1, 1955)).split()
        county.drop(f"2022/{name}.csv", [dict(cell.split("=") for cell in cells)])
    assert run_stages(county).problems == []
    expected = {
        "household_id": "0012", "village": "上河村", "income": 6500, "uninsured_members": 1,
        "elderly_members": 1, "male_share": 100, "schooling": 0, "workers": 0, "work_months": 3,
        "allowance": True, "eco_compensation": True, "transfer_share": 50, "other_land": 1.5,
        "paved_road": False, "clean_fuel": False, "cooperative": True, "public_job": None,
    }  # fmt: skip
    assert county.query(f"select {', '.join(expected)} from households") == [expected]
    assert b"0000111122223333" not in county.workspace.store.read_bytes()
