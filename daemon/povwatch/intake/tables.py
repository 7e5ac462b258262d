"""One recognised sheet, typed, with all that a receipt says about it."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache

import polars as pl

from povwatch.intake.body import ROW, Body, body_of
from povwatch.intake.cells.columns import Converted, Role, Style, convert
from povwatch.intake.cells.numbers import decimal_mark
from povwatch.intake.cells.text import Fault
from povwatch.intake.faults import ColumnFaults, faults_of
from povwatch.intake.formats.sheet import Sheet
from povwatch.intake.headers import Header
from povwatch.intake.kinds import Kind, is_member_field
from povwatch.intake.numbering import with_whole_numbers
from povwatch.intake.refusal import Refused, Remark, remark
from povwatch.intake.years import folder_year, stated_year, titles_of
from povwatch.settings.fields import AREA_FIELDS
from povwatch.settings.intake import IntakeSettings

LOST_ROWS = ("no_key", "overflows", "bad_key", "no_year")
"""The causes for skipping a row that may have held a household."""
_SCALED = re.compile(r"单位\W*[万千]元|^\W*[万千]元\W*$|\bin thousands\b", re.IGNORECASE)


@dataclass
class Table:
    kind: Kind
    title: str
    member: str
    rows: pl.DataFrame
    """`ROW`, and a column for each field found."""
    layout: str
    """`person` or `household` for an extract, else the kind's name."""
    header_row: int
    used: dict[str, str]
    """By field, its column's letter and header."""
    ignored: list[str]
    skipped: dict[str, list[int]]
    faults: list[ColumnFaults]
    notes: list[Remark] = field(default_factory=list)

    @property
    def lost_rows(self) -> int:
        return sum(len(self.skipped.get(cause, ())) for cause in LOST_ROWS)

    @property
    def bad_cells(self) -> int:
        return sum(column.count for column in self.faults if column.fault != Fault.UNKNOWN)


def read_table(
    sheet: Sheet, kind: Kind, header: Header, origin: str, settings: IntakeSettings
) -> Table:
    members = [name for name in header.columns if is_member_field(name, kind.fields[name])]
    body = body_of(sheet, header, kind.key, members if kind.name == "extract" else [])
    taken = {column for columns in header.columns.values() for column in columns}
    table = Table(
        kind,
        sheet.title,
        sheet.member,
        body.cells.select(ROW),
        kind.name,
        header.row + 1,
        {
            name: f"{sheet.letter(columns[0])} {header.texts[columns[0]]}"
            for name, columns in header.columns.items()
        },
        [text for column, text in enumerate(header.texts) if text and column not in taken],
        body.skipped,
        [],
        [remark("note.filled", rows=body.filled)] * bool(body.filled),
    )
    _check_scale(sheet, header)
    cells = {name: _cells(table, name, sheet, header, body) for name in header.columns}
    del body  # Each column's text can then be freed as soon as it is converted.
    converted = _convert(table, cells, sheet, header, settings)
    table.rows = with_whole_numbers(table.rows, kind)
    if kind.name == "extract":
        _choose_layout(table, members)
    _apply_blanks(table, converted)
    if kind.key:
        _skip_without(table, kind.key, "bad_key")
    if kind.name == "extract" and table.rows.height:
        _set_year(table, origin, sheet, titles_of(sheet, header))
    return table


def _check_scale(sheet: Sheet, header: Header) -> None:
    """Amounts in tens of thousands, read as they stand, would make every household poor."""
    taken = {column for columns in header.columns.values() for column in columns}
    for number, row in enumerate(sheet.head[: header.row + 2]):
        for column, cell in enumerate(row):
            if (number < header.row or column in taken) and _SCALED.search(cell):
                raise Refused("scaled", row=number + 1)


def _cells(table: Table, name: str, sheet: Sheet, header: Header, body: Body) -> pl.Series:
    """A field's column. Where its header occurs twice, the second fills the first's blanks."""
    first, *others = header.columns[name]
    cells = body.cells[str(first)]
    for column in others:
        other = body.cells[str(column)]
        if rows := int((cells != other).sum()):
            places = {"first": sheet.letter(first), "second": sheet.letter(column)}
            table.notes.append(
                remark("note.twice", header=header.texts[first], rows=rows, **places)
            )
        cells = cells.fill_null(other)
    if name in AREA_FIELDS and first in sheet.labels and not table.kind.fields[name].values:
        cells = cells.replace(sheet.labels[first])
    return cells.alias(name)


def _convert(
    table: Table,
    cells: dict[str, pl.Series],
    sheet: Sheet,
    header: Header,
    settings: IntakeSettings,
) -> dict[str, Converted]:
    fields = table.kind.fields
    numeric = [
        name
        for name in cells
        if fields[name].type == "number" and not (fields[name].values or fields[name].pattern)
    ]
    mark = settings.decimal or decimal_mark([cells[name] for name in numeric], sheet.separator)
    style = Style(mark, settings.date_order, sheet.has_numbers)
    private = {header.columns[name][0] for name in cells if fields[name].private}

    rows = table.rows[ROW]

    def read(name: str) -> tuple[Converted, list[ColumnFaults]]:
        column = cells.pop(name)
        result = convert(column, fields[name], style, _role(table.kind, name))
        # Joined here, on every core, the store's loader need not do it on one.
        result = result._replace(values=result.values.rechunk(), empty=result.empty.rechunk())
        hidden = header.columns[name][0] in private
        return result, faults_of(column, rows, result, table.used[name], hidden)

    with ThreadPoolExecutor(pl.thread_pool_size() if table.rows.height > 20_000 else 1) as pool:
        results = dict(zip(table.used, pool.map(read, table.used), strict=True))
    converted = {name: result for name, (result, _) in results.items()}
    table.faults = [column for _, faults in results.values() for column in faults]
    table.rows = table.rows.hstack(
        [result.values.alias(name) for name, result in converted.items()]
    )
    return converted


def _role(kind: Kind, name: str) -> Role:
    field = kind.fields[name]
    if field.type == "text" and (name == "household_id" or field.private):
        return "code"
    if field.type == "text" and name in AREA_FIELDS:
        return "area"
    return "year" if name == "year" and kind.name == "extract" else None


def _choose_layout(table: Table, members: list[str]) -> None:
    """A household sheet may describe its head. That does not make it a list of one member."""
    rows, fields = table.rows, table.kind.fields
    keys = [name for name in ("household_id", "year") if name in rows.columns]
    of_heads = (
        members
        and any(field.private and is_member_field(name, field) for name, field in fields.items())
        and not any(fields[name].private for name in members)
        and "size" in rows.columns
        and (rows["size"] > 1).any()
        and not rows.select(keys).is_duplicated().any()
    )
    if of_heads:
        table.ignored += [table.used.pop(name).partition(" ")[2] for name in members]
        table.rows = rows.drop(members)
    table.layout = "person" if members and not of_heads else "household"


def _apply_blanks(table: Table, converted: dict[str, Converted]) -> None:
    """A household's fact is blank only if none of its members' rows gives it."""
    keys = [key for key in ("household_id", "year") if key in table.rows.columns]
    household = cache(lambda: pl.lit(table.rows.select(keys).hash_rows()))
    filled = []
    for name in table.used:
        values, empty, _, blank = converted[name]
        if blank is None or not empty.any():
            continue
        is_blank = pl.lit(empty)
        if table.layout == "person" and not is_member_field(name, table.kind.fields[name]):
            is_blank &= ~household().is_in(household().filter(~is_blank).implode())
        filled.append(pl.when(is_blank).then(pl.lit(blank)).otherwise(values).alias(name))
    table.rows = table.rows.with_columns(filled)


def _skip_without(table: Table, name: str, cause: str) -> None:
    if table.rows[name].has_nulls():
        table.skipped[cause] = table.rows.filter(pl.col(name).is_null())[ROW].to_list()
        table.rows = table.rows.drop_nulls(name)


def _set_year(table: Table, origin: str, sheet: Sheet, titles: list[str]) -> None:
    failed = any(column.field == "year" for column in table.faults)
    if "year" in table.used and (failed or table.rows["year"].is_not_null().any()):
        _skip_without(table, "year", "no_year")
        table.notes.insert(0, remark("year.column", column=table.used["year"]))
        folder = folder_year(origin, sheet.member)
        if folder and (table.rows["year"] != folder).any():
            table.notes.insert(1, remark("year.column_over_folder", year=folder))
    else:
        year, source = stated_year(origin, sheet.member, sheet.name, titles)
        table.rows = table.rows.with_columns(year=pl.lit(year, pl.Int32))
        table.notes.insert(0, source)
