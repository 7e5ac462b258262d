"""Drafts working settings from a file's own columns."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from povwatch.intake.cells.columns import Style, convert
from povwatch.intake.cells.numbers import decimal_mark
from povwatch.intake.cells.text import Fault, tidy
from povwatch.intake.formats import sheets_of
from povwatch.intake.formats.sheet import Sheet
from povwatch.intake.guesses import field_name, fixed_meanings, is_sensitive
from povwatch.intake.numbering import areas_of_numbering
from povwatch.intake.refusal import Refused, refusing_damage
from povwatch.intake.trial import bytes_of
from povwatch.messages import Language, Translator
from povwatch.settings.fields import FIXED_FIELDS, FieldSettings, FieldType
from povwatch.settings.intake import IntakeSettings

MOST_FEATURES = 60


@dataclass
class _Column:
    header: str
    name: str
    type: FieldType
    values: pl.Series
    level: str = "household"

    @property
    def is_feature(self) -> bool:
        fixed = self.name in FIXED_FIELDS and self.name not in ("income", "size")
        return self.type in ("number", "flag") and not fixed and self.values.n_unique() > 1


def draft_settings(path: Path, language: Language) -> str:
    limits = IntakeSettings.model_validate({})
    with refusing_damage():
        sheets = [sheet for sheet in sheets_of(bytes_of(path, limits), limits, []) if sheet.head]
        if not (sheets := [sheet for sheet in sheets if not sheet.hidden]):
            raise Refused("empty")
        sheet = max(sheets, key=lambda sheet: _filled(sheet.head[_header_row(sheet)]))
        cells = _cells_by_header(sheet)
    columns, left_out = _columns(cells, sheet)
    frame = pl.DataFrame({column.name: column.values for column in columns})
    within = areas_of_numbering(frame)
    _find_members_columns(columns, frame, within)
    return _settings_text(columns, left_out, within, Translator(language))


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _header_row(sheet: Sheet) -> int:
    """The first row that is about as full as the fullest."""
    counts = [_filled(row) for row in sheet.head]
    return next(row for row, count in enumerate(counts) if count >= 0.8 * max(counts))


def _cells_by_header(sheet: Sheet) -> dict[str, pl.Series]:
    row = _header_row(sheet)
    headers: dict[str, int] = {}
    for column, cell in enumerate(sheet.head[row]):
        headers.setdefault(tidy(cell), column)
    headers.pop("", None)
    if not headers:
        raise Refused("empty")
    cells = sheet.load(list(headers.values()), len(sheet.head[row])).slice(row + 1)
    cells = cells.filter(pl.any_horizontal(pl.col(pl.String).is_not_null()))
    if not cells.height:
        raise Refused("no_rows")
    return {header: cells[str(column)] for header, column in headers.items()}


def _columns(cells: dict[str, pl.Series], sheet: Sheet) -> tuple[list[_Column], list[str]]:
    fixed = fixed_meanings(cells)
    style = Style(decimal_mark(list(cells.values()), sheet.separator), None, sheet.has_numbers)
    columns: list[_Column] = []
    left_out = []
    for position, (header, column) in enumerate(cells.items(), start=1):
        if header in fixed:
            types = [FIXED_FIELDS[fixed[header]]]
            name = fixed[header]
        elif is_sensitive(header, column) or column.null_count() == len(column):
            left_out.append(header)
            continue
        else:
            types = ["number", "flag", "date", "text"]
            name = field_name(header, position, {column.name for column in columns})
        columns.append(_Column(header, name, *_first_fit(column, types, style)))
    return columns, left_out


def _first_fit(
    cells: pl.Series, types: list[FieldType], style: Style
) -> tuple[FieldType, pl.Series]:
    for type in types:
        converted = convert(cells, FieldSettings.model_validate({"type": type}), style)
        bad = (failed.sum() for fault, failed in converted.faults.items() if fault != Fault.UNKNOWN)
        if sum(map(int, bad)) * 10 <= converted.values.count():
            break
    return type, converted.values


def _find_members_columns(columns: list[_Column], frame: pl.DataFrame, within: list[str]) -> None:
    """In a list of people, a column is a member's if it varies within many households."""
    keys = [name for name in ("household_id", "year", *within) if name in frame.columns]
    shared = frame.filter(frame.select(keys).is_duplicated())
    if "person_id" in frame.columns or shared.height * 2 > frame.height:
        varies = shared.group_by(keys).agg(pl.all().drop_nulls().n_unique() > 1)
        for column in columns:
            if column.name not in FIXED_FIELDS and varies[column.name].sum() * 20 > varies.height:
                column.level = "person"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_]+", name) else _quoted(name)


def _settings_text(
    columns: list[_Column], left_out: list[str], within: list[str], say: Translator
) -> str:
    def note(key: str, **values: object) -> str:
        return "\n".join(f"# {line}" for line in say(f"intake.draft.{key}", **values).splitlines())

    names = {column.name for column in columns}
    lines = [note("top"), f'language = "{say.language}"', "", note("fields"), "[fields]"]
    for column in sorted(columns, key=lambda column: column.name not in FIXED_FIELDS):
        terms = [f"headers = [{_quoted(column.header)}]"] * (column.header != column.name)
        if column.name not in FIXED_FIELDS:
            terms += [f'type = "{column.type}"', *['level = "person"'] * (column.level == "person")]
        lines.append(f"{_key(column.name)} = {{ {', '.join(terms)} }}".replace("{  }", "{}"))
    lines += [note("left_out", headers=", ".join(left_out))] * bool(left_out)
    lines += [note("no_year")] * ("year" not in names)
    if within:
        lines += ["", note("numbering"), "[identity]", f"numbered_within = {json.dumps(within)}"]
    if "income" in names:
        lines += ["", note("lines"), "[lines]", "poverty = { median_share = 0.6 }"]
    else:
        lines += [note("no_income")]
    lines += ["", note("features"), "[features]"]
    features = sorted((c for c in columns if c.is_feature), key=lambda c: c.name != "income")
    for count, column in enumerate(features):
        terms = ['dimension = "economy", better = "higher"'] * (column.name == "income")
        if column.level == "person":
            terms.append(f"sql = {_quoted(f'avg({column.name}::double)')}")
        entry = f"{_key(column.name)} = {{ {', '.join(terms)} }}".replace("{  }", "{}")
        lines.append(entry if count < MOST_FEATURES else f"# {entry}")
    lines += ["", note("deprivations"), "[deprivations]"]
    low = 'low_income = { when = "income < poverty_line", weight = 1, dimension = "economy" }'
    return "\n".join([*lines, low if "income" in names else f"# {low}", ""])
