"""Saves a CSV as a workbook with shared strings, as Excel would.

XlsxWriter needs an hour for a prefecture's twelve years; this takes a few minutes.
"""

import zipfile
from pathlib import Path

import polars as pl
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_SHEET, _STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
# Longer runs of digits are household and ID numbers, which exports keep as text.
_NUMBER = r"^-?(0|[1-9]\d{0,6})(\.\d+)?$"


def as_workbook(csv: Path) -> Path:
    """Replaces the file."""
    cells = pl.read_csv(csv, has_header=False, infer_schema=False)
    values = pl.concat(column.unique() for column in cells).unique().drop_nulls()
    strings = values.filter(~values.str.contains(_NUMBER))
    escaped = strings.str.replace_many({"&": "&amp;", "<": "&lt;"})
    parts = _outline(csv.with_suffix(".xlsx")) | {
        _SHEET: f"<worksheet {_MAIN}><sheetData>{_rows(cells, strings)}</sheetData></worksheet>",
        _STRINGS: f"<sst {_MAIN}>{('<si><t>' + escaped + '</t></si>').str.join().item()}</sst>",
    }
    with zipfile.ZipFile(csv.with_suffix(".xlsx"), "w", zipfile.ZIP_DEFLATED, True, 1) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    csv.unlink()
    return csv.with_suffix(".xlsx")


def _outline(path: Path) -> dict[str, bytes]:
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write(0, 0, "text")
    with zipfile.ZipFile(path) as book:
        return {name: book.read(name) for name in book.namelist()}


def _rows(cells: pl.DataFrame, strings: pl.Series) -> str:
    row = pl.col("row")

    def cell(position: int, name: str) -> pl.Expr:
        place = xl_col_to_name(position)
        shared = pl.col(name).cast(kinds, strict=False).to_physical()
        return pl.coalesce(
            pl.format(f'<c r="{place}{{}}" t="s"><v>{{}}</v></c>', row, shared),
            pl.format(f'<c r="{place}{{}}"><v>{{}}</v></c>', row, name),
        )

    kinds = pl.Enum(strings)
    pieces = [pl.format('<row r="{}">', row), *map(cell, range(cells.width), cells.columns)]
    rows = pl.concat_str(*pieces, pl.lit("</row>"), ignore_nulls=True)
    return cells.with_row_index("row", 1).select(rows.str.join()).item()
