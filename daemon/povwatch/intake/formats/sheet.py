"""A grid of text, which is what every format becomes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import polars as pl

from povwatch.intake.refusal import Refused
from povwatch.settings.intake import IntakeSettings

HEAD_ROWS = 50
OVERFLOWS = "overflows"


@dataclass
class Sheet:
    head: list[list[str]]
    """The first rows, among which the header is sought."""
    load: Callable[[Sequence[int], int], pl.DataFrame]
    """Given columns and the header's width: those columns in full, named by their numbers,
    and `OVERFLOWS`, which marks the rows of a text file that have too many cells."""
    name: str = ""
    member: str = ""
    """Its file's path inside a zip."""
    caption: str = ""
    """Headings that stand outside the grid."""
    separator: str = ""
    has_numbers: bool = False
    """Whether the format stores numbers as such, which then come with a decimal point."""
    hidden: bool = False
    cut_short: bool = False
    """Whether a text file ends in the middle of a row."""
    first_column: int = 0
    labels: dict[int, dict[str, str]] = field(default_factory=dict)
    """By column, the names that Stata or SPSS gives to codes."""

    @property
    def title(self) -> str:
        return " / ".join(filter(None, (self.member, self.name)))

    def letter(self, column: int) -> str:
        """What a spreadsheet program calls the column."""
        number, letters = self.first_column + column + 1, ""
        while number:
            number, place = divmod(number - 1, 26)
            letters = chr(ord("A") + place) + letters
        return letters


def check_width(columns: int, limits: IntakeSettings) -> None:
    if columns > limits.max_columns:
        raise Refused("too_wide", columns=columns, limit=limits.max_columns)


def sheet_of_frame(cells: pl.DataFrame, name: str = "") -> Sheet:
    def load(columns: Sequence[int], _: int) -> pl.DataFrame:
        chosen = pl.DataFrame([cells.to_series(column).alias(str(column)) for column in columns])
        return chosen.with_columns(pl.lit(False).alias(OVERFLOWS))

    return Sheet([[cell or "" for cell in row] for row in cells.head(HEAD_ROWS).rows()], load, name)


def frame_of_rows(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> pl.DataFrame:
    cells = {
        str(column): [row[column] or None if column < len(row) else None for row in rows]
        for column in columns
    }
    return pl.DataFrame(cells, schema=dict.fromkeys(cells, pl.String))
