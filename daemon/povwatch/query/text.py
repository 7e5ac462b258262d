"""A query's result as text: an aligned table, CSV or JSON."""

import csv
import json
import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import TextIO

from duckdb import DuckDBPyRelation
from rich.cells import cell_len

_STARTS_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def flat(value: object) -> object:
    """A list or a struct as JSON text, for formats whose cells hold one value."""
    return _json(value) if isinstance(value, list | tuple | dict) else value


def write_table(result: DuckDBPyRelation, stream: TextIO) -> None:
    rows = result.fetchall()
    columns = []
    for index, name in enumerate(result.columns):
        values = [row[index] for row in rows]
        cells = [_shown(name), *map(_shown, values)]
        width = max(map(cell_len, cells))
        is_numeric = any(type(value) in (int, float, Decimal) for value in values)
        pads = [" " * (width - cell_len(cell)) for cell in cells]
        cells = [p + c if is_numeric else c + p for p, c in zip(pads, cells, strict=True)]
        columns.append([cells[0], "-" * width, *cells[1:]])
    stream.writelines("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))


def write_csv(result: DuckDBPyRelation, stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_csv_cell, result.columns))
    writer.writerows(map(_csv_cell, row) for row in result.iter_rows())


def write_json(result: DuckDBPyRelation, stream: TextIO) -> None:
    names, lead = result.columns, "["
    for row in result.iter_rows():
        stream.write(f"{lead}\n{_json(dict(zip(names, row, strict=True)))}")
        lead = ","
    stream.write("[]\n" if lead == "[" else "\n]\n")


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value) >= 1e-4 else f"{value:.3g}"
    if value is None or isinstance(value, bool):
        return {None: "NULL", True: "true", False: "false"}[value]
    # A cell must not break the line or drive the terminal.
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], str(flat(value)))


def _csv_cell(value: object) -> object:
    value = flat(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        value = value.replace("\r\n", "\n").replace("\r", "\n")
        if _STARTS_FORMULA.match(value) and not _PLAIN_NUMBER.fullmatch(value):
            return f"'{value}"
    return value


def _json(value: object) -> str:
    return json.dumps(_for_json(value), ensure_ascii=False, default=str)


def _for_json(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _for_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_for_json(item) for item in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value


PRINTERS: dict[str, Callable[[DuckDBPyRelation, TextIO], None]] = {
    "table": write_table,
    "csv": write_csv,
    "json": write_json,
}
