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
    "township": (
        "township|town|乡镇?|乡\\(镇\\)|镇",
        "(area|district|region|municipality|province)(id|code)?",
    ),
    "village": (
        "village|行政村|村",
        "(village|community|cluster|psu|ea|ward|gp|commune|barangay|kebele|hamlet|block)(id|no|code)?",
    ),
    "person_id": ("(person|member|individual)(id|no\\.?|number)|pid|人员?编号",),
    "income": (
        "income(perhead|percapita|pc)|(percapita|pc)income|(家庭)?年?人均.*收入(\\(元\\))?",
        "welfare|(percapita|pc)(consumption|expenditure)|(consumption|expenditure)(percapita|pc)",
        "income",
    ),
    "size": ("(household|hh|family)?size|(家庭)?人口?数|家庭人口",),
    "weight": ("(survey|sample|sampling|household|hh|p)(weight|wgt|wt)|wgt|权重", "weight|wt"),
}
_SENSITIVE = re.compile(
    r"^tel$|telef|^lat(itude)?$|^lon(g|gitude)?$|^gps|经度|纬度"
    r"|name$|phone|mobile|e?mail|address|bank|card|passport|nationalid|idnumber|ethnic|^race$"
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
    years = [header for header in cells if header not in found and _holds_years(cells[header])]
    if "household_id" not in found.values():
        persons = [header for header, name in found.items() if name == "person_id"]
        others = [header for header in cells if header not in (*found, *years)]
        ids = [header for header in others if re.search("id$|^id|号$", spelling(header))]
        found[next(iter([*ids, *persons, *others, *cells]))] = "household_id"
    if "year" not in found.values():
        ids = [header for header, name in found.items() if name in ("household_id", "person_id")]
        units = pl.DataFrame([cells[header] for header in ids])
        waves = (each for each in years if each not in found and _dates_waves(cells[each], units))
        if header := next(waves, None):
            found[header] = "year"
    return found


def _holds_years(cells: pl.Series) -> bool:
    return cells.count() > 0 and cells.str.contains(r"^(19|20)[0-9]{2}([.,]0)?$").all()


def _dates_waves(years: pl.Series, units: pl.DataFrame) -> bool:
    """Unlike a year of birth, a wave's year is one that many of the households have, once each."""
    count, pairs = units.n_unique(), units.with_columns(years).n_unique()
    return (
        10 <= count < pairs and pairs >= 0.99 * len(years) and 4 * pairs >= count * years.n_unique()
    )


def is_sensitive(header: str, cells: pl.Series) -> bool:
    """By its header, or by cells as long as phone, card and ID numbers are."""
    long_codes = int(cells.str.contains(r"^\W*[0-9]{11,}[Xx]?\W*$").sum())
    # Nine or ten digits may be money, but amounts are not all of one length.
    short_codes = max(int(cells.str.contains(rf"^\+?[0-9]{{{n}}}$").sum()) for n in (9, 10))
    is_code = long_codes * 2 > cells.count() or short_codes > 0.9 * cells.count()
    return is_code or bool(_SENSITIVE.search(spelling(header)))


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
