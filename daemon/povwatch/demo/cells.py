"""A snapshot in the registry's own words: one frame of households, and one of their members."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from povwatch.demo.officials import RISKS
from povwatch.demo.population import Column
from povwatch.demo.snapshot import Snapshot

_HELP_FOR_RISK = {
    "住房安全保障": ("危房改造", ["因安全住房"]),
    "饮水安全保障": ("供水工程", ["因安全饮水"]),
    "健康帮扶": ("医疗救助", ["因病"]),
    "教育帮扶": ("雨露计划", ["因学"]),
    "就业帮扶": ("劳务输出", ["因务工就业不稳", "其他"]),
    "产业帮扶": ("种植业", ["因自然灾害"]),
    "综合保障": ("临时救助", ["因残", "缺劳动力"]),
}
_STUDY_BY_AGE = [
    *["学龄前儿童"] * 3, *["学前教育"] * 3, *["小学"] * 7, "七年级", "八年级", "九年级",
    "普通高中一年级", "普通高中二年级", "普通高中三年级",
    "高职高专一年级", "高职高专二年级", "高职高专三年级", "本科四年级", None,
]  # fmt: skip


def _words(codes: Column, *words: str | None) -> pl.Series:
    return pl.Series(words, dtype=pl.String).gather(codes.astype(np.uint32))


def _yes_no(flags: Column) -> pl.Series:
    return _words(flags, "否", "是")


def _numbered(prefix: str, numbers: Column, digits: int) -> pl.Series:
    return prefix + pl.Series(numbers).cast(pl.String).str.zfill(digits)


def _month(months: Column) -> pl.Series:
    return pl.Series(months).replace(0, None)


def _yuan(amounts: Column) -> Column:
    return amounts.round().astype(np.int64)


def household_number(ids: Column) -> pl.Series:
    return _numbered("9", ids, 9)


def _is_one_of(risk: Column, names: Sequence[str]) -> Column:
    return np.isin(risk, [RISKS.index(name) for name in names])


def household_cells(snapshot: Snapshot, villages: pl.DataFrame) -> pl.DataFrame:
    homes = snapshot.homes
    monitored = homes.monitored > 0
    assisted = homes.helped | homes.cleared
    cells: dict[str, pl.Series | Column] = {
        "县": villages["county"].gather(homes.village),
        "乡": villages["township"].gather(homes.village),
        "村": villages["village"].gather(homes.village),
        "户编号": household_number(homes.id),
        "年度": np.full(len(homes), snapshot.year),
        "家庭人口数": homes.size,
        "户联系电话": _numbered("100", homes.id, 8),
        "银行卡号": _numbered("0000", homes.id, 12),
        "人均纯收入": homes.income,
        "工资性收入": _yuan(homes.wages),
        "生产经营性收入": _yuan(homes.farming),
        "生产经营性支出": _yuan(homes.farm_costs),
        "财产性收入": _yuan(homes.property),
        "转移性收入": _yuan(homes.transfers),
        "低保金": _yuan(homes.allowance_money * ~homes.hardship),
        "五保金": _yuan(homes.allowance_money * homes.hardship),
        "养老保险金": _yuan(homes.pensions),
        "生态补偿金": _yuan(homes.eco_money),
        "合规自付支出": _yuan(homes.own_costs),
        "是否危房户": _yes_no(homes.unsafe_house),
        "是否解决安全饮用水": _yes_no(homes.safe_water),
        "住房面积": homes.floor_area,
        "是否有卫生厕所": _yes_no(homes.toilet),
        "主要燃料类型": _words(
            np.where(homes.clean_fuel, 2, homes.remote < 0.5), "柴草", "煤炭", "清洁能源"
        ),
        "是否通生活用电": _yes_no(homes.home_power),
        "是否通生产用电": _yes_no(homes.production_power),
        "入户路类型": _words(
            np.where(homes.paved, 2, homes.remote < 0.5), "泥土路", "砂石路", "水泥路"
        ),
        "入户道路是否硬化": _yes_no(homes.paved),
        "与村主干路距离": homes.road_distance,
        "耕地面积（亩）": homes.farmland,
        "林地面积（亩）": homes.forest,
        "林果面积（亩）": homes.orchard,
        "是否加入农民专业合作组织": _yes_no(homes.cooperative),
        "是否有龙头企业带动": _yes_no(homes.enterprise),
        "享受低保政策情况": _words(homes.allowance & ~homes.hardship, "未享受", "农村低保"),
        "享受特困供养政策情况": _words(homes.hardship, "不享受", "农村特困"),
        "脱贫属性": _words(homes.poor * 1 + homes.relapsed, "已脱贫（享受政策）", "未脱贫", "返贫"),
        "脱贫年度": _month(homes.exit_year * ~homes.poor),
        "致贫原因": _words(homes.risk, *RISKS),
        "户类型": _words(homes.newcomer, "脱贫户", "监测对象"),
        "监测对象类别": _words(
            homes.monitored, None, "脱贫不稳定户", "边缘易致贫户", "突发严重困难户"
        ),
        "致贫/返贫风险1": _words(homes.risk * monitored, *RISKS),
        "识别监测时间": _month(homes.entered_on),
        "风险是否已消除": _words(monitored * 1 + homes.cleared, None, "否", "是"),
        "消除监测时间": _month(homes.cleared_on),
    }
    for header, (measure, risks) in _HELP_FOR_RISK.items():
        cells[header] = _words(monitored & assisted & _is_one_of(homes.risk, risks), None, measure)
    return pl.DataFrame(cells)


def member_cells(snapshot: Snapshot, language: str) -> pl.DataFrame:
    people = snapshot.people
    age = snapshot.year - people.born
    studying = people.pupil | (age < 3)
    ailments = people.chronic + 2 * people.ill + 4 * people.disabled
    health = [
        ",".join(
            word for bit, word in enumerate(["长期慢性病", "患有大病", "残疾"]) if code >> bit & 1
        )
        for code in range(1, 8)
    ]
    # A disability certificate's number is the ID number, then the disability's type and grade.
    id_number = (
        pl.Series(people.id_number).cast(pl.String)
        + _words(people.check_digit, *"0123456789X")
        + _words(people.disabled, "", "43")
    )
    relations = ["户主", "户主", "配偶", "配偶", "之女", "之子", "之母", "之父", "之孙女", "之孙子"]
    schooling = np.where(people.dropout, 1, people.schooling)
    return pl.DataFrame(
        {
            "人编号": _numbered("8", people.id, 9),
            "姓名": _numbered("示例" if language == "zh" else "Sample ", people.id, 5),
            "证件号码": id_number,
            "性别": _words(people.male, "女", "男"),
            "出生日期": people.born * 10_000 + people.birthday,
            "与户主关系": _words(2 * people.relation + people.male, *relations),
            "民族": _words(np.zeros(len(people)), "汉族"),
            "文化程度": _words(
                (1 + schooling) * ~studying,
                *(None, "文盲或半文盲", "小学", "初中", "高中", "大专", "本科及以上"),
            ),
            "在校生状况": _words(np.where(studying, age, len(_STUDY_BY_AGE) - 1), *_STUDY_BY_AGE),
            "失学或辍学原因": _words(people.dropout, None, "厌学"),
            "健康状况": _words(ailments, "健康", *health),
            "劳动技能": _words(
                people.labour,
                "无劳动力",
                "丧失劳动力",
                "弱劳动力或半劳动力",
                "普通劳动力",
                "技能劳动力",
            ),
            "务工时间（月）": people.work_months,
            "公益性岗位": _words(people.public_job, None, "保洁员"),
            "是否参加城乡居民基本医疗保险": _yes_no(~people.uninsured),
            "是否参加城镇职工基本医疗保险": _yes_no(np.zeros(len(people))),
            "是否参加大病保险": _yes_no(~people.uninsured),
        }
    )


def head_rows(snapshot: Snapshot) -> Column:
    """Each household's first member, who is its head unless a slip was planted."""
    return np.searchsorted(snapshot.people.home, np.arange(len(snapshot.homes)))
