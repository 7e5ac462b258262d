"""The registry's four layouts and a department's list: their cells, and the headers above them."""

import numpy as np
import polars as pl

from povwatch.demo.cells import head_rows
from povwatch.demo.policy import CUSTOM_QUERY_STARTS, MONITORING_STARTS
from povwatch.demo.snapshot import Snapshot

# "header=cell" where a layout has its own spelling.
_PERSON_LIST = """
    县(市、区、旗)=县 乡(镇)=乡 行政村=村 户编号 人编号 姓名 证件号码 人数=家庭人口数
    与户主关系 民族
    文化程度 在校生状况 健康状况 劳动技能 危房户=是否危房户 是否解决安全饮用水 人均纯收入
"""
BEFORE_2021 = f"""{_PERSON_LIST}
    务工时间=务工时间（月） 参加大病医疗=是否参加大病保险 脱贫属性 脱贫年度 致贫原因
    联系电话=户联系电话
"""
OF_2022 = f"""{_PERSON_LIST}
    务工时间（月） 是否参加大病保险 致贫原因1=致贫原因 户联系电话 户类型
    易返贫致贫户(监测对象)类型=监测对象类别 风险是否消除=风险是否已消除
    风险识别时间=识别监测时间 风险消除时间=消除监测时间
"""
CUSTOM_QUERY = """
    县 乡 村 户编号 姓名 证件号码 性别 出生日期 民族 与户主关系 户联系电话 家庭人口数
    文化程度 在校生状况 健康状况 劳动技能 务工时间（月） 失学或辍学原因 公益性岗位
    是否参加城乡居民基本医疗保险 是否参加城镇职工基本医疗保险 是否参加大病保险
    享受低保政策情况 享受特困供养政策情况 是否危房户 是否解决安全饮用水 住房面积 是否有卫生厕所
    是否通生活用电 入户道路是否硬化 与村主干路距离 耕地面积（亩） 林地面积（亩）
    人均纯收入（元）=人均纯收入 工资性收入 生产经营性收入 转移性收入 合规自付支出
    户类型 监测对象类别 致贫/返贫风险1 识别监测时间 风险是否已消除 消除监测时间
    产业帮扶 就业帮扶 住房安全保障 饮水安全保障 健康帮扶 教育帮扶 综合保障
"""
HOUSEHOLD_SHEET = """
    县 乡 村 户编号 户主姓名=姓名 户主证件号码=证件号码 家庭人口数 年度 是否危房户 人均纯收入
    是否解决安全饮用水 银行卡号 主要致贫原因=致贫原因 工资性收入 生产经营性收入
    财产性收入 转移性收入
    低保金 五保金 养老保险金 生态补偿金 生产经营性支出 耕地面积（亩） 林地面积（亩）
    林果面积（亩）
    是否加入农民专业合作组织 是否通生产用电 是否通生活用电 与村主干路距离 入户路类型 住房面积
    是否有卫生厕所 主要燃料类型 是否有龙头企业带动
"""


def _arrange(cells: pl.DataFrame, layout: str) -> pl.DataFrame:
    entries = (entry.split("=") for entry in layout.split())
    columns = cells.select(pl.col(entry[-1]).alias(entry[0]) for entry in entries)
    return columns.with_row_index("序号", offset=1)


def person_list(snapshot: Snapshot, homes: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    layout = CUSTOM_QUERY
    if snapshot.year < CUSTOM_QUERY_STARTS:
        layout = BEFORE_2021 if snapshot.year < MONITORING_STARTS else OF_2022
    return _arrange(members.hstack(homes[snapshot.people.home]), layout)


def household_sheet(snapshot: Snapshot, homes: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    return _arrange(homes.hstack(members[head_rows(snapshot)]), HOUSEHOLD_SHEET)


def medical_list(everyone: Snapshot, members: pl.DataFrame) -> pl.DataFrame:
    """People with large bills of their own, as the medical insurance bureau would send them."""
    costs = everyone.people.own_costs
    rows = np.flatnonzero(costs >= 20_000)
    return members[rows].select(
        "姓名",
        身份证号=pl.col("证件号码").str.head(18),
        个人自付金额=pl.Series(costs[rows].round(2)),
        结算日期=pl.lit(f"{everyone.year}-12-15"),
    )
