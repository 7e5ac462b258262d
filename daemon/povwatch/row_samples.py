"""Tells whether the rows that a model learned from have since changed."""

from typing import Any

import numpy as np

from povwatch.database import Database

REFIT_SHARE = 0.1

RowSample = dict[str, Any]


def sample_rows(db: Database, years: list[int], size: int) -> RowSample:
    """About `size` of those years' rows, chosen by their hashes."""
    span = min(years, default=0), max(years, default=0)
    rows = db.value("select count(*) from households where year between ? and ?", span)
    highest = (2**64 - 1) * size // max(rows, size)
    return {"span": span, "highest": highest, "hashes": _hashes(db, *span, highest)}


def still_stands(db: Database, sample: RowSample) -> bool:
    """Whether at most a tenth of the rows are new, gone or changed."""
    first, last = sample["span"]
    then, now = sample["hashes"], _hashes(db, first, last, sample["highest"])
    unchanged = len(np.intersect1d(then, now, assume_unique=True))
    return max(len(then), len(now)) - unchanged <= REFIT_SHARE * len(then)


def _hashes(db: Database, first: int, last: int, highest: int) -> Any:
    hashes = db.query_frame(
        "select row_hash from households"
        f" where year between {first} and {last} and row_hash <= {highest}::ubigint"
    )
    return np.sort(hashes.to_series().to_numpy())
