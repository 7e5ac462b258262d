"""Workbooks in which text stays text."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import Any

import xlsxwriter

_WIDEST_COLUMN = 60
_ROWS_MEASURED = 200


def new_workbook(target: Path | BytesIO) -> Any:
    options = {"in_memory": True, "nan_inf_to_errors": True, "default_date_format": "yyyy-mm-dd"}
    return xlsxwriter.Workbook(target, options)


def add_sheet(
    workbook: Any,
    title: str,
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    wrap: bool = False,
) -> Any:
    """Adds a sheet with a frozen, filterable header, and returns it."""
    sheet = workbook.add_worksheet(title)
    bold = workbook.add_format({"bold": True, "bg_color": "#E8EDF2", "bottom": 1})
    for column, header in enumerate(headers):
        sheet.write_string(0, column, header, bold)
    widths = [_width(header) + 2 for header in headers]
    last_row = 0
    for last_row, row in enumerate(rows, start=1):
        for column, value in enumerate(row):
            if value is not None:
                _write_cell(sheet, last_row, column, value)
                if last_row <= _ROWS_MEASURED:
                    widths[column] = max(widths[column], _width(str(value)))
    body = workbook.add_format({"text_wrap": True, "valign": "top"}) if wrap else None
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width + 2, _WIDEST_COLUMN), body)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last_row, len(headers) - 1)
    return sheet


def _write_cell(sheet: Any, row: int, column: int, value: object) -> None:
    # Never `write`, which turns "=..." and "{=...}" into formulas.
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float | Decimal):
        sheet.write_number(row, column, value)
    elif isinstance(value, date):
        sheet.write_datetime(row, column, value)
    else:
        sheet.write_string(row, column, str(value))


def _width(text: str) -> int:
    """A Chinese character is three bytes long and two letters wide."""
    return (len(text) + len(text.encode())) // 2
