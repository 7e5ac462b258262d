"""Reads a whole file by the settings. It touches neither the disk nor the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from povwatch.intake.cells.text import tidy
from povwatch.intake.faults import check_columns
from povwatch.intake.formats import sheets_of
from povwatch.intake.formats.sheet import Sheet
from povwatch.intake.headers import find_header
from povwatch.intake.kinds import Kind, all_kinds
from povwatch.intake.numbering import PLACE, areas_of_numbering, repeated_numbers
from povwatch.intake.recognise import recognise
from povwatch.intake.refusal import Refused, Remark, refusing_damage, remark
from povwatch.intake.tables import LOST_ROWS, Table, read_table
from povwatch.settings import Settings


@dataclass
class Reading:
    tables: list[Table]
    notes: list[Remark]
    """What was passed over."""

    @cached_property
    def totals(self) -> pl.DataFrame:
        """By year, the households and the rows of people that the file holds."""
        keys = [
            table.rows.select("year", "household_id", people=table.layout == "person")
            for table in self.tables
            if table.kind.name == "extract" and table.rows.height
        ]
        if not keys:
            return pl.DataFrame(schema=dict.fromkeys(("year", "households", "people"), pl.Int64))
        counts = pl.col("household_id").n_unique().alias("households"), pl.col("people").sum()
        return pl.concat(keys).group_by("year").agg(counts).sort("year")

    def counts(self) -> dict[str, Any]:
        """What the ledger records of a file."""
        return {
            "kind": min(table.kind.name for table in self.tables),
            "years": self.totals["year"].to_list(),
            "households": self.totals["households"].sum(),
            "people": self.totals["people"].sum(),
            "rows_read": sum(table.rows.height for table in self.tables),
            "rows_lost": sum(table.lost_rows for table in self.tables),
            "cells_not_understood": sum(table.bad_cells for table in self.tables),
        }


def read_file(
    data: bytes, origin: str, settings: Settings, accepted_as: Sequence[Kind] = ()
) -> Reading:
    """`origin` is the path under the inbox, which may give the year.

    A file accepted before stays the kind that it was, and is not refused for its cells again.
    """
    kinds = accepted_as or all_kinds(settings)
    reading, strangers = Reading([], []), []
    with refusing_damage():
        for sheet in sheets_of(data, settings.intake, reading.notes):
            if sheet.hidden:
                reading.notes.append(remark("note.hidden", sheet=sheet.title))
            elif found := recognise(sheet, kinds):
                try:
                    table = read_table(sheet, *found, origin, settings.intake)
                    if not accepted_as:
                        _check_table(table)
                except Refused as refusal:
                    refusal.sheet = sheet.title
                    raise
                reading.tables.append(table)
            elif any(cell.strip() for row in sheet.head for cell in row):
                reading.notes.append(remark("note.no_header", sheet=sheet.title))
                strangers.append(_likely_header(sheet, settings))
    if not reading.tables:
        headers = ", ".join(settings.fields["household_id"].headers)
        raise (
            Refused("no_header", strangers[:5], headers=headers) if strangers else Refused("empty")
        )
    _leave_visit_companions(reading)
    if not accepted_as:
        _check_numbering(reading)
    if not any(table.rows.height for table in reading.tables):
        raise Refused("no_rows")
    return reading


def _check_table(table: Table) -> None:
    check_columns(table.faults, table.rows.height + table.lost_rows)
    if table.lost_rows > table.rows.height:
        cause = max(LOST_ROWS, key=lambda cause: len(table.skipped.get(cause, ())))
        rows = table.skipped[cause]
        why = remark("skipped", count=len(rows), why=remark(f"skip.{cause}"), rows=runs(rows))
        total = table.lost_rows + table.rows.height
        raise Refused("rows", [why], count=table.lost_rows, total=total)


def _check_numbering(reading: Reading) -> None:
    """Layout by layout, since a list of people may spell an area unlike its household sheet."""
    columns = pl.selectors.by_name(*PLACE, require_all=False)
    for layout in ("household", "person"):
        places = [table.rows.select(columns) for table in reading.tables if table.layout == layout]
        # Most household sheets have no number twice, and the totals have counted that already.
        repeats = sum(map(len, places)) > reading.totals["households"].sum()
        if repeats and (areas := areas_of_numbering(pl.concat(places, how="diagonal"))):
            raise repeated_numbers(areas)


def _leave_visit_companions(reading: Reading) -> None:
    """The other sheets of a returned visit workbook may list households, but are no extract."""
    books = {table.member for table in reading.tables if table.kind.name == "visits"}
    for table in list(reading.tables):
        if table.member in books and table.kind.name != "visits":
            reading.notes.append(remark("note.beside_visits", sheet=table.title))
            reading.tables = [other for other in reading.tables if other is not table]


def _likely_header(sheet: Sheet, settings: Settings) -> Remark:
    header = find_header(sheet.head, settings.fields)
    widths = [sum(map(bool, row)) for row in sheet.head]
    row = header.row if header else widths.index(max(widths))
    cells = [tidy(cell)[:30] for cell in sheet.head[row] if cell.strip()]
    return remark("row_has", row=row + 1, cells=", ".join(cells[:30] + ["…"] * (len(cells) > 30)))


def runs(rows: Sequence[int], limit: int = 30) -> str:
    """Row numbers, with neighbours as ranges."""
    spans: list[list[int]] = []
    for row in rows:
        if spans and row == spans[-1][1] + 1:
            spans[-1][1] = row
        else:
            spans.append([row, row])
    texts = [str(first) if first == last else f"{first}-{last}" for first, last in spans[:limit]]
    return ", ".join(texts + ["…"] * (len(spans) > limit))
