"""What a comparison is given, and what it gives back.

A comparison is a module of this package with `compare(run, effort) -> list[Table]`. `run.db` is the
published database, read-only: temporary tables and variables work, and there is no store. With too
little data it raises `Skipped`. All text in a table is already in the workspace's language.
"""

import math
import statistics
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeVar

from povwatch.logs import log
from povwatch.progress import track

Item = TypeVar("Item")


@dataclass(frozen=True)
class Effort:
    households: int = 5_000
    """Larger data is sampled down to this many, and the table's notes say so."""
    repeats: int | None = None
    """None asks for as many as the comparison's paper made."""

    def track(self, items: Sequence[Item], title: str) -> Iterator[Item]:
        """Yields the items under a progress bar, or with a few log lines off a terminal."""
        for done, item in enumerate(track(items, lambda _: title)):
            if not sys.stderr.isatty() and done % math.ceil(len(items) / 5) == 0:
                log.info("%s: %d/%d", title, done + 1, len(items))
            yield item


@dataclass(frozen=True)
class Column:
    label: str
    better: Literal["higher", "lower"] | None = None
    """The page marks the best cell of a column that has a direction."""
    decimals: int = 3


@dataclass(frozen=True)
class Cell:
    value: float
    """NaN shows as a dash."""
    spread: float | None = None
    remark: str = ""
    """A few characters beside the figure, such as a test's result. A note explains them."""

    @classmethod
    def mean_of(cls, values: Iterable[float]) -> Self:
        """The mean and standard deviation of those repeats that gave a figure."""
        known = [float(value) for value in values if not math.isnan(value)]
        mean = statistics.fmean(known) if known else math.nan
        return cls(mean, statistics.stdev(known) if len(known) > 1 else None)


@dataclass(frozen=True)
class Row:
    model: str
    cells: Sequence[Cell]
    is_default: bool = False
    """The model that povwatch itself uses."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    """Sentences under the table: the split, the sample, and any reason to doubt the figures."""

    def is_best(self, index: int, cell: Cell) -> bool:
        """Whether no cell of that column beats this one as printed, and some cell trails it."""
        column = self.columns[index]
        values = (row.cells[index].value for row in self.rows)
        printed = {round(value, column.decimals) for value in values if not math.isnan(value)}
        if column.better is None or len(printed) < 2:
            return False
        best = max(printed) if column.better == "higher" else min(printed)
        return round(cell.value, column.decimals) == best
