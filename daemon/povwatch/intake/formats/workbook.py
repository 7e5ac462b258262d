"""xlsx, xls, xlsb and ods."""

import io
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import fastexcel
import polars as pl

from povwatch.intake.formats.sheet import Sheet, check_width, sheet_of_frame
from povwatch.intake.formats.xlsx_marks import Marks, check_extent, marks_of, sheet_parts
from povwatch.intake.formats.xlsx_slices import is_sliceable, sliced_sheet
from povwatch.settings.intake import IntakeSettings


def workbook_sheets(data: bytes, is_xlsx: bool, limits: IntakeSettings) -> Iterator[Sheet]:
    book = fastexcel.read_excel(data)
    package = zipfile.ZipFile(io.BytesIO(data)) if is_xlsx else None
    parts = sheet_parts(package) if package else {}
    for name in book.sheet_names:
        part = parts.get(name, "")
        if package and is_sliceable(package, part):
            sheet = sliced_sheet(package, part, name, limits)
        elif "chartsheets/" in part:
            continue
        else:
            sheet = _sheet(book, name, package, part, limits)
        sheet.has_numbers = True
        yield sheet


def _sheet(
    book: fastexcel.ExcelReader,
    name: str,
    package: zipfile.ZipFile | None,
    part: str,
    limits: IntakeSettings,
) -> Sheet:
    if package:
        check_extent(package, part)
    with ThreadPoolExecutor(1) as beside:
        scan = beside.submit(marks_of, package, part) if package else None
        loaded = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        check_width(loaded.width, limits)
        cells = loaded.to_polars()
        first = loaded.selected_columns[0].absolute_index if loaded.width else 0
        marks = scan.result() if scan else _long_numbers(book, name, cells, first)
    sheet = sheet_of_frame(marks.apply(cells, range(first, first + cells.width)), name)
    sheet.hidden, sheet.first_column = loaded.visible != "visible", first
    return sheet


def _long_numbers(book: fastexcel.ExcelReader, name: str, cells: pl.DataFrame, first: int) -> Marks:
    """Read as flags, numeric cells give a value and cells of text give none."""
    long = cells.select(pl.all().str.contains(r"^[0-9]{16,30}$").fill_null(False))
    marks = Marks()
    if any(column.any() for column in long):
        numeric = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="boolean").to_polars()
        for index, column in enumerate(cells):
            rows = (long.to_series(index) & numeric.to_series(index).is_not_null()).arg_true()
            marks.texts[first + index] = {row: f"{float(column[row]):.14E}" for row in rows}
    return marks
