"""A query's result as a file."""

import math
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from duckdb import DuckDBPyRelation

from povwatch.errors import UsageError
from povwatch.query.text import flat, write_csv, write_json

_SHEET_ROWS = 1_048_575
_SHEET_DIGITS = 15


def _save_csv(result: DuckDBPyRelation, path: Path) -> None:
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=path.parent) as text:
        write_csv(result, text)
        text.seek(0)
        is_ascii = all(map(str.isascii, text))
        text.seek(0)
        # Without the byte order mark, Excel reads UTF-8 as the system's code page.
        with path.open("w", encoding="ascii" if is_ascii else "utf-8-sig", newline="") as file:
            shutil.copyfileobj(text, file)


def _save_json(result: DuckDBPyRelation, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        write_json(result, file)


def _save_parquet(result: DuckDBPyRelation, path: Path) -> None:
    # DuckDB would write it, but this connection is barred from every other file.
    import polars as pl

    pl.DataFrame(result).write_parquet(path)


def _save_workbook(result: DuckDBPyRelation, path: Path) -> None:
    from povwatch.spreadsheets import add_sheet, new_workbook

    rows = result.limit(_SHEET_ROWS + 1).fetchall()
    if len(rows) > _SHEET_ROWS:
        raise UsageError("query.too_long", most=f"{_SHEET_ROWS:,}")
    with new_workbook(path) as workbook:
        add_sheet(workbook, "query", result.columns, ([*map(_sheet_cell, row)] for row in rows))


def _sheet_cell(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    # A spreadsheet would round a long number's last digits away.
    if isinstance(value, int) and abs(value) >= 10**_SHEET_DIGITS:
        return str(value)
    return flat(value)


SAVERS: dict[str, Callable[[DuckDBPyRelation, Path], None]] = {
    ".csv": _save_csv,
    ".json": _save_json,
    ".parquet": _save_parquet,
    ".xlsx": _save_workbook,
}
