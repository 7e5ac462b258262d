"""Converts a column by its field's settings.

polars takes the plain cells at once; Python sees only the distinct texts that are left.
"""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

import polars as pl

from povwatch.intake.cells import dates, numbers
from povwatch.intake.cells.text import (
    FLAG_WORDS,
    GROUPED,
    PLAIN_TEXT,
    UNKNOWN_WORDS,
    Fault,
    folded,
    is_error,
    is_rounded,
    tidy,
)
from povwatch.settings.fields import FieldSettings, Value

Role = Literal["year", "code", "area"] | None
Cell = bool | int | float | str | date | None
DTYPES = {
    "text": pl.String(),
    "code": pl.String(),
    "area": pl.String(),
    "number": pl.Float64(),
    "flag": pl.Boolean(),
    "date": pl.Date(),
    "year": pl.Int32(),
}
_TEXT = FieldSettings.model_validate({})
# Two-character names are spaced out to line up with longer ones.
_PADDING = re.compile("(?<=[一-鿿]) (?=[一-鿿])")


@dataclass(frozen=True)
class Style:
    """How a sheet writes what can be written in two ways."""

    decimal: numbers.Mark = "."
    date_order: dates.Order = None
    has_numbers: bool = False


class Converted(NamedTuple):
    values: pl.Series
    empty: pl.Series
    """Which cells hold nothing. The field's `blank` is not yet applied to them."""
    faults: dict[Fault, pl.Series]
    """For each fault, which cells have it."""
    blank: Cell


def convert(cells: pl.Series, field: FieldSettings, style: Style, role: Role = None) -> Converted:
    """A `code` is text that stands for a household or a person."""
    if field.pattern:
        whole = convert(cells, _TEXT, style)
        part = whole.values.str.extract(field.pattern)
        converted = convert(part, field.model_copy(update={"pattern": None}), style, role)
        return converted._replace(empty=whole.empty)
    reader = _CellReader(field, role or field.type, style)
    plain, others = _plain_values(cells, reader)
    texts = {cell: tidy(cell) for cell in others.to_list()}
    if reader.type == "date" and not style.date_order:
        reader.date_order = dates.date_order(text for text in texts.values() if not text.isdigit())
    read = {cell: reader.read(text) if text else None for cell, text in texts.items()}
    faults = {cell: value for cell, value in read.items() if isinstance(value, Fault)}
    meanings = [None if cell in faults else value for cell, value in read.items()]
    dtype = DTYPES[reader.type]
    if read:
        values = cells.replace_strict(others, pl.Series(meanings, dtype=dtype), default=plain)
    else:
        values = pl.repeat(None, len(cells), dtype=dtype, eager=True) if plain is None else plain
    spaces = [cell for cell, text in texts.items() if not text]
    empty = cells.is_null() | cells.is_in(spaces).fill_null(False) if spaces else cells.is_null()
    failed = {
        fault: cells.is_in([cell for cell in faults if faults[cell] == fault]).fill_null(False)
        for fault in Fault
        if fault in faults.values()
    }
    return Converted(values, empty, failed, reader.stated(field.blank))


def _plain_values(cells: pl.Series, reader: "_CellReader") -> tuple[pl.Series | None, pl.Series]:
    """The values that need no care, and the distinct texts that do."""
    field = reader.field
    if reader.type == "number" and not field.values:
        plain = cells.cast(pl.Float64, strict=False)
        odd = ~plain.is_finite().fill_null(False)
        if reader.missing_numbers:
            odd |= plain.is_in(list(reader.missing_numbers))
        if reader.style.decimal != ".":
            odd |= cells.str.contains(numbers.EITHER_WAY)
        return plain, cells.filter(odd & cells.is_not_null()).unique()
    if reader.type == "date" and not (field.values or field.missing):
        plain = cells.str.to_date("%Y%m%d", strict=False)
        odd = plain.is_null() | ~cells.str.contains("^(?:19|20)[0-9]{6}$")
        return plain, cells.filter(odd & cells.is_not_null()).unique()
    if field.type == "text" and not field.values:
        # Finding the distinct texts first pays only where there are few.
        texts = cells.unique() if cells.head(1000).n_unique() < 200 else cells
        odd = ~texts.str.contains(PLAIN_TEXT)
        if reader.type == "code":
            odd |= texts.str.contains(GROUPED)
        if reader.type == "area":
            odd |= texts.str.contains(" ", literal=True)
        if reader.missing:
            spelt = texts.str.normalize("NFKC").str.to_lowercase().str.replace_all(" ", "")
            odd |= spelt.is_in(list(reader.missing))
        return cells, texts.filter(odd).unique()
    return None, cells.unique().drop_nulls()


class _CellReader:
    def __init__(self, field: FieldSettings, type: str, style: Style) -> None:
        self.field, self.type, self.style = field, type, style
        self.date_order = style.date_order
        self.missing = {folded(str(code)) for code in field.missing}
        self.missing_numbers = {float(code) for code in field.missing if not isinstance(code, str)}
        self.vocabulary = {folded(text): self.stated(value) for text, value in field.values.items()}
        # Where the vocabulary turns 是 round, an unlisted "yes" cannot be trusted either.
        agrees = all(FLAG_WORDS.get(word, flag) == flag for word, flag in self.vocabulary.items())
        self.flag_words = FLAG_WORDS if agrees else {}

    def stated(self, value: Value | None) -> Cell:
        """A value from the settings, in the field's type."""
        if value is None:
            return None
        if self.field.type == "text":
            return str(value).lower() if isinstance(value, bool) else str(value)
        if self.type == "flag":
            return bool(value)
        if self.type == "number" and not isinstance(value, str):
            return float(value)
        cell = self._by_type(str(value))
        return None if isinstance(cell, Fault) else cell

    def read(self, text: str) -> Cell | Fault:
        word = folded(text) if self.vocabulary or self.missing else text.lower()
        if word in self.missing:
            return None
        if word in self.vocabulary:
            return self.vocabulary[word]
        if is_error(text):
            return Fault.ERROR
        if self.vocabulary and (joined := self._several(word)) is not None:
            return joined
        if word in UNKNOWN_WORDS and (self.field.type != "text" or self.vocabulary):
            return Fault.UNKNOWN
        value = self._by_type(text)
        return None if self.type == "number" and value in self.missing_numbers else value

    def _several(self, word: str) -> Cell:
        """Known words joined by commas: their texts joined, or whether any flag holds."""
        parts = [part for part in re.split("[,、;/]", word) if part]
        if not parts or any(part not in self.vocabulary for part in parts):
            return None
        meanings = [self.vocabulary[part] for part in parts]
        if self.field.type == "text":
            return ",".join(sorted({str(meaning) for meaning in meanings}))
        return any(meanings) if self.type == "flag" else None

    def _by_type(self, text: str) -> Cell | Fault:
        if self.type == "number":
            return numbers.parse_number(text, self.style.decimal, self.style.has_numbers)
        if self.type == "date":
            return dates.parse_date(text, self.date_order)
        if self.type == "year":
            return dates.parse_year(text)
        if self.type == "flag":
            return self.flag_words.get(re.sub(r"[.,]0+$", "", folded(text)), Fault.FLAG)
        if self.vocabulary:
            return Fault.VOCABULARY
        if self.type == "area":
            return _PADDING.sub("", text)
        if self.type == "code" and re.match(GROUPED, text):
            digits = re.sub("[,. ]", "", text)
            return Fault.DAMAGED if len(digits) > 15 else digits
        return Fault.DAMAGED if is_rounded(text) else text
