"""CSV and its kin.

Python's reader knows each row's length and forgives a stray quote, which suits the small files
that people edit. Large exports go to polars, and come back here if they are not well formed.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import polars as pl

from povwatch.intake.formats.encoding import as_text
from povwatch.intake.formats.sheet import HEAD_ROWS, OVERFLOWS, Sheet, check_width, frame_of_rows
from povwatch.intake.refusal import Refused
from povwatch.settings.intake import IntakeSettings

SAMPLE = 1 << 20
SEPARATORS = ",\t;|"
SMALL = 1 << 19
_ENDS_BLANK = "_ends_blank"


def delimited_sheet(data: bytes, limits: IntakeSettings) -> Sheet:
    start = data[:SAMPLE].decode("utf-8-sig", "ignore")
    if re.search(r"\r(?!\n|\Z)", start):
        data = re.sub(rb"\r+\n|\r", b"\n", data)
        start = data[:SAMPLE].decode("utf-8-sig", "ignore")
    separator = _separator(start)
    head = _first_rows(start, separator)
    widest = max(map(len, head), default=0)
    check_width(widest, limits)

    def load(columns: Sequence[int], width: int) -> pl.DataFrame:
        if len(data) > SMALL and f'{separator} "' not in start:
            with suppress(pl.exceptions.PolarsError):
                cells = _load_quickly(data, separator, columns, width, widest)
                usual = _usual_width(head, width)
                if not (cells[_ENDS_BLANK].any() and _has_longer_row(data, separator, usual)):
                    return cells.drop(_ENDS_BLANK)
        return _load_carefully(data, separator, columns, width)

    return Sheet(head, load, separator=separator, cut_short=_is_cut_short(data, separator, head))


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _first_rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(_reader(text, separator), HEAD_ROWS))
    return rows


def _separator(start: str) -> str:
    """The one that Excel is told, else the one that splits the most rows alike."""
    if stated := re.match(r'"?sep=([^\r\n" ])"?\r?\n', start, re.IGNORECASE):
        return stated[1]

    def fit(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in _first_rows(start, separator) if len(row) > 1)
        ((width, alike),) = widths.most_common(1) or [(0, 0)]
        return widths.total() + alike, width

    return max(SEPARATORS, key=fit)


def _is_cut_short(data: bytes, separator: str, head: list[list[str]]) -> bool:
    last_line = data[data.rfind(b"\n") + 1 :][:SMALL].decode(errors="ignore")
    last = _first_rows(last_line, separator)
    others = [len(row) for row in head[:-1][-10:] if len(row) > 1]
    return bool(last and others) and last_line.count('"') % 2 == 0 and len(last[0]) < min(others)


def _load_quickly(
    data: bytes, separator: str, columns: Sequence[int], width: int, widest: int
) -> pl.DataFrame:
    cells = pl.scan_csv(
        data,
        has_header=False,
        separator=separator,
        schema={str(column): pl.String for column in range(widest + 1)},
        missing_columns="insert",
        truncate_ragged_lines=True,
    )
    overflows = pl.col(str(width)).str.strip_chars().ne("").fill_null(False)
    marks = {OVERFLOWS: overflows, _ENDS_BLANK: pl.col(str(width - 1)).is_null()}
    return cells.select(*map(str, columns), **marks).collect()


def _has_longer_row(data: bytes, separator: str, usual: int) -> bool:
    """Where a last cell is blank, polars cannot tell that an unquoted comma pushed it out."""
    line = pl.col("line")
    lines = pl.scan_csv(
        data, has_header=False, separator="\0", quote_char=None, schema={"line": pl.String}
    )
    separators = line.str.replace_all('"[^"]*"', "").str.count_matches(separator, literal=True)
    longer = lines.filter(line.str.ends_with(separator)).select((separators >= usual).any())
    return bool(longer.collect().item())


def _usual_width(rows: list[list[str]], headers: int) -> int:
    return max(headers, Counter(map(len, rows)).most_common(1)[0][0])


def _load_carefully(
    data: bytes, separator: str, columns: Sequence[int], width: int
) -> pl.DataFrame:
    # A space after a closing quote is harmless, unlike a quote that never closes.
    text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n])', '"', as_text(data))
    reader = _reader(text, separator, strict=True)
    parts: list[pl.DataFrame] = []
    read = 0
    try:
        while True:
            rows: list[list[str]] = []
            rows.extend(islice(reader, 20_000))
            if not rows:
                return pl.concat(parts)
            usual = _usual_width(rows, width)
            overflows = [len(row) > usual or any(map(str.strip, row[width:])) for row in rows]
            parts.append(frame_of_rows(rows, columns).with_columns(pl.Series(OVERFLOWS, overflows)))
            read += len(rows)
    except csv.Error:
        raise Refused("quotes", row=read + len(rows) + 1) from None
