"""Finds a sheet's header, under title rows and over one row or two."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from povwatch.intake.cells.numbers import PLAIN_UNITS
from povwatch.intake.cells.text import folded, tidy
from povwatch.settings.fields import FieldSettings

_UNIT = re.compile(rf"\((?:单位:)?(?:{PLAIN_UNITS}|必填|选填)\)$")
_PERIOD = re.compile(r"\((?:月|年|months?|years?|hours?)\)$")


@dataclass(frozen=True)
class Header:
    row: int
    """The last row of the header, counted from 0."""
    texts: list[str]
    """Each column's header as written."""
    columns: dict[str, list[int]]
    """By field; more than one where a header occurs twice."""
    width: int


@lru_cache(maxsize=1 << 16)
def spelling(text: str) -> str:
    """A header without what people vary: case, spaces, bracket widths and stars."""
    brackets = folded(text[:200]).translate(str.maketrans("【】[]〔〕", "()()()"))
    return re.sub(r"[_*]|(?<=\D)-|:$", "", brackets)


def _without_unit(spelt: str) -> str:
    """Income by the month is not income, so a period is no mere unit."""
    return spelt if _PERIOD.search(spelt) else _UNIT.sub("", spelt)


def find_header(head: list[list[str]], fields: Mapping[str, FieldSettings]) -> Header | None:
    """The first of the rows that name the most fields."""
    best = None
    for row in range(len(head)):
        header = _header_at(head, row, fields)
        if len(header.columns) > (len(best.columns) if best else 0):
            best = header
        elif best and "household_id" in best.columns and len(best.columns) > 3:
            break
    return best


def _header_at(head: list[list[str]], row: int, fields: Mapping[str, FieldSettings]) -> Header:
    above = head[row - 1] if row else []
    # A column may go by its group's name and its own, its own alone, or a cell merged from above.
    spelt: dict[str, list[int]] = {}
    joined: dict[str, list[int]] = {}
    texts, group = [], ""
    for column, (upper, own) in enumerate(zip_longest(above, head[row], fillvalue="")):
        group = spelling(upper) or group
        name = spelling(own)
        if name and group:
            joined.setdefault(group + name, []).append(column)
        if name or spelling(upper):
            spelt.setdefault(name or group, []).append(column)
        texts.append(tidy(f"{upper}{own}" if not name or name.startswith("(") else own))
    unitless: dict[str, list[int]] = {}
    for name, numbers in (joined | spelt).items():
        unitless.setdefault(_without_unit(name), numbers)
    columns = {}
    for name, field in fields.items():
        if found := _columns_of(field, head[row], joined, spelt, unitless):
            columns[name] = found
    return Header(row, texts, columns, max(len(above), len(head[row])))


def _columns_of(
    field: FieldSettings,
    cells: list[str],
    joined: dict[str, list[int]],
    spelt: dict[str, list[int]],
    unitless: dict[str, list[int]],
) -> list[int]:
    for header in field.headers:
        if found := joined.get(spelling(header)) or spelt.get(spelling(header)):
            # Columns such as q1_1 and q11 are told apart when one is spelt exactly.
            exact = [column for column in found if cells[column : column + 1] == [header]]
            return exact or found
    for header in field.headers:
        if found := unitless.get(_without_unit(spelling(header))):
            return found
    return []
