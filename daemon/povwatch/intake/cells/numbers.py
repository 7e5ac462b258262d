"""Numbers with separators, currency signs and units."""

import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

import polars as pl

from povwatch.intake.cells.text import Fault

Mark = Literal[".", ","] | None
"""The decimal mark; None where 1.234 and 1,234 could be read either way."""

# Only units that leave the size alone: 500米 in a column of kilometres must be reported.
PLAIN_UNITS = (
    "元/人|元/年|元|块|人|口|户|岁|周岁|个月|月|年|亩|平方米|平米|m2|公里|千米|km|分|个|次|间"
    "|yuan|rmb|cny|usd|eur|gbp|[¥$€£]|mu|years?|months?|hours?|people|persons?"
)
_SCALES = {"万": 4, "千": 3, "亿": 8, "%": -2, "": 0}
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?:rmb|cny|usd|eur|[¥$€£])? ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?:e(?P<exponent>[-+]?[0-9]{1,3}))?"
    rf" ?(?P<scale>[万千亿%]??) ?(?:{PLAIN_UNITS})?"
)
_NUMERALS = {numeral: float(value) for value, numeral in enumerate("零一二三四五六七八九十")}
_NUMERAL = re.compile(rf"([零一二两三四五六七八九十])(?:{PLAIN_UNITS})?")

EITHER_WAY = r"[1-9][0-9]{0,2}[.,][0-9]{3}"
_POINT = (
    r"[0-9]*\.[0-9]+|[0-9]+\.?"
    r"|[1-9][0-9]{0,2}(?:(?:,[0-9]{2})*,[0-9]{3}|(?:[,' ][0-9]{3})+)(?:\.[0-9]+)?"
)
_COMMA = r"[0-9]*,[0-9]+|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+(?:,[0-9]+)?"


def parse_number(text: str, mark: Mark, has_numbers: bool = False) -> float | Fault:
    """With `has_numbers`, 1.234 may be a numeric cell, whatever mark the typed ones use."""
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("’", "'")
    text = re.sub(r"(?<=[0-9])。(?=[0-9])", ".", text)
    if bracketed := re.fullmatch(r"\((.+)\)", text):
        text = f"-{bracketed[1]}"
    if numeral := _NUMERAL.fullmatch(text):
        return _NUMERALS.get(numeral[1], 2.0)
    found = _NUMBER.fullmatch(text) if len(text) <= 100 else None
    if not found or (found["sign"] and found["inner_sign"]):
        return Fault.NUMBER
    digits = _plain_digits(found["digits"], mark, has_numbers)
    if isinstance(digits, Fault):
        return digits
    power = int(found["exponent"] or 0) + _SCALES[found["scale"]]
    value = float(Decimal(f"{found['sign'] or found['inner_sign']}{digits}e{power}"))
    return value if math.isfinite(value) else Fault.NUMBER


def _plain_digits(digits: str, mark: Mark, has_numbers: bool) -> str | Fault:
    either_way = re.fullmatch(EITHER_WAY, digits)
    may_be_numeric = has_numbers and not digits.endswith("0")
    if either_way and "." in digits and (mark is None or (mark == "," and may_be_numeric)):
        return Fault.DECIMAL
    if re.fullmatch(_POINT, digits) and not (either_way and mark == ","):
        return re.sub("[,' ]", "", digits)
    # Among decimal points, 6,50 is more likely a slip than six and a half.
    if re.fullmatch(_COMMA, digits) and (mark == "," or not re.fullmatch(r"\d*,\d+", digits)):
        return re.sub("[.' ]", "", digits).replace(",", ".")
    return Fault.NUMBER


def decimal_mark(columns: Sequence[pl.Series], separator: str) -> Mark:
    """The mark that a sheet's unambiguous numbers use."""
    marks = r",|\..*\." if separator == ";" else ","
    has_mark = pl.all().str.contains(marks, literal=marks == ",")
    found = pl.collect_all([column.to_frame().lazy().filter(has_mark) for column in columns])
    typed = [frame.to_series() for frame in found]
    commas = _count(typed, _COMMA, unless=f"{EITHER_WAY}|{_POINT}")
    if not commas and separator != ";":
        return "."
    points = _count(columns, r"[0-9,' ]*\.[0-9]+|[0-9]+(?:,[0-9]{3}){2,}", unless=EITHER_WAY)
    thousands = _count(typed, r"[1-9][0-9]{0,2},[0-9]{3}", unless="")
    if commas > points and (commas >= thousands or separator == ";"):
        return ","
    return "." if points or thousands else None


def _count(columns: Sequence[pl.Series], pattern: str, unless: str) -> int:
    total = 0
    for column in filter(len, columns):
        digits = column.drop_nulls().str.replace_all(r"\s", " ")
        digits = digits.str.extract(r"([.,]?[0-9](?:[0-9.,' ]*[0-9])?)")
        fits = digits.str.contains(f"^(?:{pattern})$") & ~digits.str.contains(f"^(?:{unless})$")
        total += int(fits.sum())
    return total
