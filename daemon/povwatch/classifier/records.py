"""Publishes the small tables that are stored with a model."""

from typing import Any

import polars as pl

from povwatch.database import Database


def fill_records(db: Database, relation: str, records: list[dict[str, Any]]) -> None:
    """NaN becomes NULL."""
    frame = pl.DataFrame(records, infer_schema_length=None).fill_nan(None)
    # DuckDB cannot read a column of empty lists that has no type.
    db.fill_from(relation, frame.cast({pl.List(pl.Null): pl.List(pl.String)}))
