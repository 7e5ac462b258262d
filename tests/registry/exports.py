"""Rows of the registry's custom person query, sound until a test says otherwise."""

SETTINGS = """
profile = "china-registry"
language = "en"
lines.monitoring = { 2021 = 6000, 2022 = 6600, 2023 = 7300, 2024 = 7800 }
"""
HELP = "产业帮扶 就业帮扶 住房安全保障 饮水安全保障 健康帮扶 义务教育保障 教育帮扶 综合保障 搬迁"
_HOUSEHOLD = {
    "县": "示例县", "乡": "青山镇", "村": "上河村", "人均纯收入（元）": 12000, "是否危房户": "否",
    "是否解决安全饮用水": "是", "住房面积": 80, "与村主干路距离": 1, "监测对象类别": "",
    "致贫/返贫风险1": "", "致贫/返贫风险2": "", "识别监测时间": "", "风险是否已消除": "",
    "消除监测时间": "",
}  # fmt: skip
_MEMBER = {
    "姓名": "示例", "与户主关系": "配偶", "文化程度": "初中", "在校生状况": "", "健康状况": "健康",
    "劳动技能": "普通劳动力", "务工时间（月）": 6, "是否参加城乡居民基本医疗保险": "是",
    "是否参加城镇职工基本医疗保险": "否", "享受低保政策情况": "未享受", "公益性岗位": "",
    "享受特困供养政策情况": "",
} | dict.fromkeys(HELP.split(), "")  # fmt: skip


def id_number(serial, born=1980):
    """A number of no real area, with the check digit of ISO 7064 MOD 11-2."""
    digits = f"{990000 + serial // 1000}{born}0315{serial % 1000:03}"
    remainder = 0
    for digit in digits:
        remainder = (remainder + int(digit)) * 2 % 11
    return digits + "0123456789X"[(12 - remainder) % 11]


def person(serial, born=1980, **cells):
    return {"证件号码": id_number(serial, born), **cells}


def household(number, members, facts=None):
    """The first member is the head."""
    shared = {"户编号": number, "家庭人口数": len(members), **_HOUSEHOLD}
    return [
        shared | _MEMBER | ({"与户主关系": "户主"} if place == 0 else {}) | (facts or {}) | member
        for place, member in enumerate(members)
    ]
