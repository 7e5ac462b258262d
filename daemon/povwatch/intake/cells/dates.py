"""Dates and years. A month or a year alone stands for its first day."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from povwatch.intake.cells.text import Fault

Order = Literal["day_first", "month_first"] | None

_MONTHS = "january february march april may june july august september october november december"
_TIME = re.compile(r"[ t]+[0-9]{1,2}[:时][0-9:.分秒]+ ?([ap]m)? ?(z|utc|[-+][0-9:]{2,5})?$")
_YEAR_FIRST = re.compile(
    r"([0-9]{4})(?:年度?|(?:([0-9]{2})([0-9]{2})?(?:(?<=[0-9]{8})[0-9]{6})?)"
    r"| ?[-/.年] ?([0-9]{1,2})(?:月份?| ?[-/.月] ?([0-9]{1,2}) ?[日号]?)?)?"
)
_YEAR_LAST = re.compile(r"([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4})")
_MONTH_YEAR = re.compile(r"([0-9]{1,2})[-/]([0-9]{4})")
_NAMED = re.compile(
    r"(?:([0-9]{1,2})(?:st|nd|rd|th)?[-. ]*)?([a-z]{3,9})[-., ]*"
    r"(?:([0-9]{1,2})(?:st|nd|rd|th)?[-, ]+)?([0-9]{4})"
)
_SERIAL = re.compile(r"([1-7][0-9]{4})(\.[0-9]+)?")
_SERIAL_ZERO = date(1899, 12, 30)


def _plain(text: str) -> str:
    if text.isascii() and text.isdigit():
        return text
    return _TIME.sub("", unicodedata.normalize("NFKC", text[:60]).lower()).strip()


def date_order(texts: Iterable[str]) -> Order:
    """The order that a column's unambiguous dates show, if they agree."""
    pairs = [found for text in texts if (found := _YEAR_LAST.fullmatch(_plain(text)))]
    day_first = any(int(pair[1]) > 12 or "." in pair[0] for pair in pairs)
    month_first = any(int(pair[2]) > 12 for pair in pairs)
    if day_first == month_first:
        return None
    return "day_first" if day_first else "month_first"


def parse_date(text: str, order: Order) -> date | Fault:
    text = _plain(text)
    if serial := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(int(serial[1]))
    if found := _YEAR_FIRST.fullmatch(text):
        # Typed into a numeric cell, October's 2023.10 has become January's 2023.1.
        if text.endswith(".1") and len(text) == 6:
            return Fault.DATE
        return _date(found[1], found[2] or found[4] or 1, found[3] or found[5] or 1)
    if found := _YEAR_LAST.fullmatch(text):
        first, second = int(found[1]), int(found[2])
        if max(first, second) > 12 or first == second:
            return _date(found[3], min(first, second), max(first, second))
        if order is None:
            return Fault.DATE_ORDER
        month, day = (second, first) if order == "day_first" else (first, second)
        return _date(found[3], month, day)
    if found := _MONTH_YEAR.fullmatch(text):
        return _date(found[2], found[1], 1)
    if found := _NAMED.fullmatch(text):
        for number, name in enumerate(_MONTHS.split(), start=1):
            if name.startswith(found[2]):
                return _date(found[4], number, found[1] or found[3] or 1)
    return Fault.DATE


def _date(year: str, month: str | int, day: str | int) -> date | Fault:
    try:
        value = date(int(year), int(month), int(day))
    except ValueError:
        return Fault.DATE
    return value if 1880 <= value.year <= 2200 else Fault.DATE


def parse_year(text: str) -> int | Fault:
    """A calendar year, a wave's number, the year of a date, or the first of a fiscal year."""
    plain = re.sub(r"(?<=^[12])[,. ](?=[0-9]{3}$)", "", _plain(text))
    span = re.fullmatch(r"(?:fy ?)?([0-9]{4}) ?[-/–—~] ?([0-9]{2}|[0-9]{4}) ?(?:年度?)?", plain)
    if span and str(int(span[1]) + 1).endswith(span[2]):
        return int(span[1])
    if found := re.fullmatch(
        r"(?:wave ?|fy ?(?=[0-9]{4})|第)?([0-9]{1,4})(?:[.,]0+)? ?(?:年度?|期|轮)?", plain
    ):
        return int(found[1])
    if re.fullmatch(r"[12]\.[0-9]{1,3}0*e\+?0?3", plain):
        return round(float(plain))
    day = parse_date(text, "day_first")
    return Fault.YEAR if isinstance(day, Fault) else day.year
