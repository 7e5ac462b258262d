"""Parquet, Stata and SPSS, whose columns have names and types of their own."""

import io
import re
from collections.abc import Callable, Sequence
from typing import Any

import polars as pl

from povwatch.intake.formats.encoding import encoding_of
from povwatch.intake.formats.sheet import HEAD_ROWS, OVERFLOWS, Sheet, check_width
from povwatch.settings.intake import IntakeSettings

ICONV_NAMES = {"utf_8": "UTF-8", "gb18030": "GB18030"}


def parquet_sheet(data: bytes, limits: IntakeSettings) -> Sheet:
    table = pl.scan_parquet(io.BytesIO(data))
    check_width(len(table.collect_schema()), limits)
    return _sheet(table.head(HEAD_ROWS).collect(), lambda names: table.select(names).collect())


def spss_sheet(data: bytes, limits: IntakeSettings) -> Sheet:
    import pyreadstat

    return _survey_sheet(pyreadstat.read_sav, data, None, limits)


def stata_sheet(data: bytes, limits: IntakeSettings) -> Sheet:
    import pyreadstat

    encoding = None
    if not re.match(rb"<stata_dta><header><release>(11[89]|1[2-9]\d)", data):
        # Before Stata 14 a file does not say how its text is encoded.
        frame, meta = pyreadstat.read_dta(
            io.BytesIO(data), encoding="LATIN1", row_limit=5000, output_format="polars"
        )
        texts = [text for column in frame.select(pl.col(pl.String)) for text in column.unique()]
        texts += [text for labels in meta.value_labels.values() for text in labels.values()]
        sample = "\n".join(sorted(filter(None, [*texts, *frame.columns]))).encode("latin-1")
        encoding = ICONV_NAMES.get(encoding_of(sample), "WINDOWS-1252")
    return _survey_sheet(pyreadstat.read_dta, data, encoding, limits)


def _survey_sheet(
    reader: Callable[..., Any], data: bytes, encoding: str | None, limits: IntakeSettings
) -> Sheet:
    def read(**options: object) -> Any:
        return reader(io.BytesIO(data), encoding=encoding, output_format="polars", **options)

    head, meta = read(row_limit=HEAD_ROWS)
    check_width(head.width, limits)
    sheet = _sheet(head, lambda names: read(usecols=names)[0])
    for name, labels in meta.variable_value_labels.items():
        sheet.labels[head.columns.index(name)] = {
            str(code).removesuffix(".0"): label for code, label in labels.items()
        }
    return sheet


def _sheet(head: pl.DataFrame, read: Callable[[list[str]], pl.DataFrame]) -> Sheet:
    def load(columns: Sequence[int], _: int) -> pl.DataFrame:
        frame = read([head.columns[column] for column in columns])
        cells = [_as_cells(frame[head.columns[column]]).alias(str(column)) for column in columns]
        return pl.DataFrame(cells).with_columns(pl.lit(False).alias(OVERFLOWS))

    return Sheet([head.columns], load, has_numbers=True)


def _as_cells(column: pl.Series) -> pl.Series:
    """The column as text, under its name."""
    if column.dtype.is_nested() or column.dtype == pl.Binary:
        text = pl.Series([None if cell is None else str(cell) for cell in column.to_list()])
    elif column.dtype.is_float():
        # Past 2**53 a float has lost digits, and stays in the exponent form that says so.
        whole = (column == column.round()) & (column.abs() < 2**53)
        digits = column.cast(pl.Int64, strict=False).cast(pl.String)
        text = digits.zip_with(whole.fill_null(False), column.fill_nan(None).cast(pl.String))
    else:
        text = column
    return pl.concat([pl.Series([column.name]), text.cast(pl.String)], rechunk=True)
