"""Picks a sheet's data rows from among totals, notes and repeated headers, and fills the cells
that a ledger merged."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from povwatch.intake.cells.numbers import PLAIN_UNITS
from povwatch.intake.formats.sheet import OVERFLOWS, Sheet
from povwatch.intake.headers import Header
from povwatch.intake.refusal import Refused
from povwatch.settings.fields import AREA_FIELDS

ROW = "_row"
_CAUSE, _OWNER = "_cause", "_owner"
_TOTAL = (
    r"(?i)^\s*(?:(?:grand|sub)[ -]?)?totals?\s*[:：]?\s*$"
    r"|(?:合\s*计|总\s*计|小\s*计|汇\s*总)\s*[:：]?\s*$|^\s*(?:合\s*计|总\s*计|小\s*计|共计)"
)
_SUMMARY = (
    r"(?i)^\s*(?:sum|average|mean|count|平均值?|total[e]?(?:\s.*)?|totaal|gesamt\w*|summe|jumlah"
    r"|итого|всего|.+\s(?:(?:sub)?total|ergebnis))\s*:?\s*$"
)
_NOTE = r"^\D{1,20}[:：]|^\s*(?:#|```|\*|注|说明|备注|第.+页)"
_LABELLED = r"^\D{1,20}(?:：|:\s|:$)|\p{Han}:"
_PROSE = r"[:：，。`]|\S\s+\S+\s+\S|\p{Han}{5}|^\s*[#(（]"
_UNIT = rf"(?i)^(?:[(（\[].*[)）\]]|[-—/%]+|{PLAIN_UNITS})$"
_NO_KEY = r'^(?:[\s\p{C}/\\—–-]*|=""|同上|〃|(?i:n/?a|nan|null|none))$'


@dataclass
class Body:
    cells: pl.DataFrame
    """The data rows: `ROW` as a spreadsheet numbers it, and the columns by their numbers."""
    skipped: dict[str, list[int]]
    """By cause, the rows left out."""
    filled: int
    """Rows that took a merged cell's value from above."""


def body_of(sheet: Sheet, header: Header, key: str | None, members: Sequence[str]) -> Body:
    """`members` are the fields that each person has for themselves."""
    used = sorted({column for columns in header.columns.values() for column in columns})
    first = next(column for column, text in enumerate(header.texts) if text)
    cells = sheet.load(sorted({first, *used}), header.width).with_row_index(ROW, 1)
    last_row = cells.height
    cells = cells.slice(header.row + 1)
    named = {name: str(columns[0]) for name, columns in header.columns.items()}
    lead = named[key] if key else str(used[0])
    labels = {str(first), lead, *(named[area] for area in AREA_FIELDS if area in named)}
    causes = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
    places = cells.select(_is_odd(header, lead, labels)).to_series().arg_true()
    if len(places):
        odd = cells[places].with_columns(pl.col(pl.String).str.strip_chars().replace("", None))
        odd = odd.with_columns(_cause(sheet, header, used, lead, labels, bool(key)).alias(_CAUSE))
        _check_repeated_headers(odd, sheet, header, used)
        causes = causes.scatter(places, odd[_CAUSE])
    cells = cells.with_columns(causes.alias(_CAUSE))
    filled = pl.repeat(False, cells.height, eager=True)
    if key and members and (causes == "no_key").any():
        own = {named[name] for name in members}
        facts = sorted(set(named.values()) - own - {lead})
        cells, filled = _join_households(cells, lead, sorted(own), facts)
    is_data = cells[_CAUSE].is_null()
    if sheet.cut_short and cells.height and is_data[-1]:
        raise Refused("cut_short", row=last_row)
    skipped = cells.filter(~is_data).group_by(_CAUSE).agg(ROW).sort(_CAUSE)
    if not is_data.all():
        cells, filled = cells.filter(is_data), filled.filter(is_data)
    if key == "household_id":
        areas = [named[name] for name in AREA_FIELDS if name in named]
        cells, filled = _fill_places(cells, lead, areas, filled)
    return Body(cells, dict(skipped.iter_rows()), int(filled.sum()))


def _is_blank(column: str) -> pl.Expr:
    return pl.col(column).str.strip_chars().fill_null("") == ""


def _is_total(lead: str, labels: set[str]) -> pl.Expr:
    totals = (pl.col(label).str.contains(_TOTAL) for label in sorted(labels))
    return pl.any_horizontal(*totals, pl.col(lead).str.contains(_SUMMARY)).fill_null(False)


def _is_odd(header: Header, lead: str, labels: set[str]) -> pl.Expr:
    """A quick first look, so that the other tests see few rows."""
    key = pl.col(lead)
    return pl.any_horizontal(
        ~key.str.contains(r"^[A-Za-z_-]*[0-9][0-9A-Za-z_.-]*$").fill_null(False),
        key.is_in(header.texts),
        *(pl.col(label).str.contains("计|总|otal|OTAL") for label in sorted(labels)),
        pl.col(OVERFLOWS),
    )


def _header_cells(sheet: Sheet, header: Header, column: int) -> list[str]:
    rows = sheet.head[max(header.row - 1, 0) : header.row + 1]
    return [row[column].strip() for row in rows if column < len(row)]


def _echoes(sheet: Sheet, header: Header, used: list[int]) -> pl.Expr:
    """How many of a row's cells repeat their own column's header."""
    return pl.sum_horizontal(
        pl.col(str(column)).is_in(_header_cells(sheet, header, column)) for column in used
    )


def _cause(
    sheet: Sheet, header: Header, used: list[int], lead: str, labels: set[str], keyed: bool
) -> pl.Expr:
    given = pl.sum_horizontal(pl.col(str(column)).is_not_null() for column in used)
    key = pl.col(lead)
    keyless = key.is_null() | key.str.contains(_NO_KEY)
    opening = pl.coalesce(sorted({*labels, *map(str, used)}, key=int))
    headers = pl.sum_horizontal(pl.col(str(column)).is_in(header.texts) for column in used)
    units = pl.all_horizontal(
        pl.col(str(column)).str.contains(_UNIT).fill_null(True) for column in used
    )
    return (
        pl.when(_is_total(lead, labels))
        .then(pl.lit("total"))
        .when(given == 0)
        .then(pl.lit("empty"))
        .when(units | (pl.max_horizontal(_echoes(sheet, header, used), headers) * 2 > given))
        .then(pl.lit("header"))
        .when(opening.str.contains(_NOTE) & (keyless | key.str.contains(_LABELLED)) & (given <= 4))
        .then(pl.lit("note"))
        .when(key.str.contains(_PROSE) & (given == 1) & (len(used) > 1))
        .then(pl.lit("note"))
        .when(pl.col(OVERFLOWS))
        .then(pl.lit("overflows"))
        .when(keyless & keyed)
        .then(pl.lit("no_key"))
    )


def _check_repeated_headers(
    odd: pl.DataFrame, sheet: Sheet, header: Header, used: list[int]
) -> None:
    """Files pasted together may order their columns differently."""
    headers = pl.sum_horizontal(pl.col(str(column)).is_in(header.texts) for column in used)
    moved = odd.filter(pl.col(_CAUSE) == "header", headers > _echoes(sheet, header, used))
    if moved.height:
        raise Refused("second_header", row=moved[ROW][0])


def _join_households(
    cells: pl.DataFrame, key: str, own: list[str], facts: list[str]
) -> tuple[pl.DataFrame, pl.Series]:
    """A person without a household number belongs to the one above, unless their facts differ."""
    cause = pl.col(_CAUSE)
    passes = cause.is_in(["no_key", "header"]).fill_null(False)
    owner = pl.when(~passes).then(pl.int_range(pl.len())).forward_fill()
    cells = cells.with_columns(owner.alias(_OWNER))

    def above(column: str) -> pl.Expr:
        return pl.col(column).gather(pl.col(_OWNER))

    joins = cells.select(
        pl.all_horizontal(
            cause == "no_key",
            pl.col(_OWNER).is_not_null() & above(_CAUSE).is_null(),
            pl.any_horizontal(~_is_blank(column) for column in own),
            *(_is_blank(column) | (pl.col(column) == above(column)) for column in facts),
        ).fill_null(False)
    ).to_series()
    taken = [
        pl.when(joins).then(above(column)).otherwise(column).alias(column)
        for column in (key, *facts, _CAUSE)
    ]
    return cells.with_columns(taken), joins


def _fill_places(
    cells: pl.DataFrame, key: str, places: list[str], filled: pl.Series
) -> tuple[pl.DataFrame, pl.Series]:
    """Fills an area that is named once over its households, each within the area above it."""
    for depth, column in enumerate(places):
        if cells[column].has_nulls() and _looks_merged(cells, key, column, filled.any()):
            blank = cells.select(_is_blank(column)).to_series()
            named = pl.when(~_is_blank(column)).then(column).forward_fill()
            if parents := places[:depth]:
                named = named.over(pl.struct(parents).rle_id())
            cells = cells.with_columns(named.alias(column))
            filled |= blank & cells[column].is_not_null()
    return cells, filled


def _looks_merged(cells: pl.DataFrame, key: str, column: str, is_ledger: bool) -> bool:
    """Never the same for two neighbours, and often blank: a stray blank is left unknown."""
    firsts = cells.filter(pl.col(key).ne_missing(pl.col(key).shift()))
    names = firsts.select(pl.when(~_is_blank(column)).then(column)).to_series()
    repeats = (names == names.shift()).any()
    often = is_ledger or names.null_count() * 3 >= len(names)
    return names[0] is not None and not repeats and often
