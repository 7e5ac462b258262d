"""What a column is likely to be, by its header. Only drafts of settings use these guesses."""

import re
import unicodedata
from functools import cache

import polars as pl

from povwatch.database import Database
from povwatch.intake.headers import spelling
from povwatch.settings.fields import FIXED_FIELDS

# For each fixed meaning, the likeliest spellings first.
_MEANINGS = {
    "household_id": (
        "(household|hh|family)(id|no\\.?|number|code)|fid[0-9]*|id(hh|hogar)|(户|家庭)(编号|编码|号)",
        "(unit|case)?id|household|hh|编号",
    ),
    "year": ("(survey)?year|yr|(数据|调查)?年[度份]?", "wave|round|period"),
    "county": ("county|区?县.*",),
    "township": ("township|town|乡镇?|乡\\(镇\\)|镇", "area|district|region|municipality"),
    "village": ("village|行政村|村", "community"),
    "person_id": ("(person|member|individual)(id|no\\.?|number)|pid|人员?编号",),
    "income": (
        "income(perhead|percapita|pc)|(percapita|pc)income|(家庭)?年?人均.*收入(\\(元\\))?",
        "welfare|(percapita|pc)(consumption|expenditure)|(consumption|expenditure)(percapita|pc)",
        "income",
    ),
    "size": ("(household|hh|family)?size|(家庭)?人口?数|家庭人口",),
    "weight": ("(survey|sample|sampling|household|hh)weight|wgt|权重",),
}
_SENSITIVE = re.compile(
    r"name$|phone|mobile|e?mail|address|bank|card|passport|nationalid|idnumber|ethnic|^race$"
    r"|religion|politic|姓名|电话|手机|地址|住址|银行|卡号|账号|证件|身份证|民族|宗教|政治面貌|^序号$"
)
# The published relations have columns of these names.
_TAKEN = {
    *FIXED_FIELDS,
    *("poverty_line", "monitoring_line", "row_hash", "low_income", "rowid"),
    *("state", "score", "poor", "grade", "deprived_count", "recorded_township", "recorded_village"),
}


def fixed_meanings(cells: dict[str, pl.Series]) -> dict[str, str]:
    """By header, the fixed field that it seems to be. Failing all, the first is the household."""
    found: dict[str, str] = {}
    for name, patterns in _MEANINGS.items():
        headers = (
            header
            for pattern in patterns
            for header in cells
            if header not in found and re.fullmatch(pattern, spelling(header))
        )
        if header := next(headers, None):
            found[header] = name
    if "household_id" not in found.values():
        persons = [header for header, name in found.items() if name == "person_id"]
        others = [header for header in cells if header not in found]
        ids = [header for header in others if re.search("id$|^id|号$", spelling(header))]
        found[next(iter([*ids, *persons, *others, *cells]))] = "household_id"
    return found


def is_sensitive(header: str, cells: pl.Series) -> bool:
    """By its header, or by cells as long as phone, card and ID numbers are."""
    long_codes = int(cells.str.contains(r"^\W*[0-9]{11,}[Xx]?\W*$").sum())
    return bool(_SENSITIVE.search(spelling(header))) or long_codes * 2 > cells.count()


def field_name(header: str, position: int, used: set[str]) -> str:
    """A name that SQL takes without quotes."""
    name = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", header).lower()).strip("_")
    if not name or name[0].isdigit():
        name = f"column_{name or position}"
    while name in used or name in _TAKEN or name in _keywords():
        name += f"_{position}" if name in used else "_value"
    return name


@cache
def _keywords() -> set[str]:
    with Database() as db:
        rows = db.query("from duckdb_keywords() where keyword_category <> 'unreserved'")
    return {row["keyword_name"] for row in rows}
