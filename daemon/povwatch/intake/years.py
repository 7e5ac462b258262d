"""The year of a sheet that has no year column."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from povwatch.intake.formats.sheet import Sheet
from povwatch.intake.headers import Header
from povwatch.intake.refusal import Refused, Remark, remark

_YEAR = "(?:19[5-9][0-9]|20[0-9]{2})"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A whole date is the day of the export, and says nothing of the data's year.
_DAY = re.compile(
    rf"{_YEAR} ?[-/._年] ?[0-9]{{1,2}} ?[-/._月] ?[0-9]{{1,2}}(?![0-9])"
    rf"|(?<![0-9])[0-9]{{1,2}}[-/._][0-9]{{1,2}}[-/._]{_YEAR}"
    rf"|(?<![0-9])[0-9]{{1,2}} {_MONTH} {_YEAR}"
    rf"|{_MONTH} [0-9]{{1,2}}, {_YEAR}"
    r"|(?:导出|打印|制表|填表|填报|生成)(?:时间|日期).*|(?:exported|printed|generated|created)\b.*",
    re.IGNORECASE,
)
_COUNTED = r" ?(?:[户人元条]\b|households|rows)"
_STATED = re.compile(rf"(?<![0-9共])({_YEAR})(?![0-9]|{_COUNTED})")


def years_in(texts: Iterable[str]) -> set[int]:
    plain = (_DAY.sub(" ", unicodedata.normalize("NFKC", text)) for text in texts)
    return {int(year) for text in plain for year in _STATED.findall(text)}


def folder_year(*paths: str) -> int | None:
    """The innermost folder that is named for a year."""
    folders = [part for path in paths for part in PurePosixPath(path).parent.parts]
    named = [re.fullmatch(rf"({_YEAR})(?:年度?)?", folder.strip()) for folder in folders]
    return next((int(found[1]) for found in reversed(named) if found), None)


def titles_of(sheet: Sheet, header: Header) -> list[str]:
    """The text above the table. A year in the name of a group of columns is not the sheet's."""
    rows = sheet.head[: header.row]
    if rows and sum(map(bool, rows[-1])) > 1 and set(rows[-1]) & set(header.texts) - {""}:
        rows = rows[:-1]
    return [sheet.caption, *(cell for row in rows for cell in row)]


def stated_year(origin: str, member: str, sheet: str, titles: list[str]) -> tuple[int, Remark]:
    """The year, and a line that says where it was found."""
    names = [PurePosixPath(path).name for path in (member, origin)]
    sources = [years_in(titles), years_in([sheet]), *(years_in([name]) for name in names)]
    stated = [years for years in sources if years]
    agreed = set.intersection(*stated) if stated else set()
    if year := folder_year(origin, member):
        if len(agreed) == 1 and year not in agreed:
            return year, remark("year.folder_over_title", year=year, other=agreed.pop())
        return year, remark("year.folder", year=year)
    if not stated:
        raise Refused("no_year")
    if len(agreed) != 1:
        raise Refused("two_years", years=", ".join(map(str, sorted(set.union(*stated)))))
    (year,) = agreed
    return year, remark("year.title" if sources[0] or sources[1] else "year.name", year=year)
