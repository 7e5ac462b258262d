"""Gives an area one spelling, where files differ in its letter case."""

import polars as pl

from povwatch.database import Database
from povwatch.intake.reading import Reading
from povwatch.settings.fields import AREA_FIELDS


def respell_areas(db: Database, reading: Reading) -> None:
    """Two spellings are one area only if their households say so: some do differ only in case."""
    for table in (table for table in reading.tables if table.kind.name == "extract"):
        for area in (name for name in AREA_FIELDS if name in table.rows.columns):
            if better := _better_spellings(db, table.rows, area):
                table.rows = table.rows.with_columns(pl.col(area).replace(better))


def _better_spellings(db: Database, rows: pl.DataFrame, area: str) -> dict[str, str]:
    names = rows[area].drop_nulls().unique()
    cased = names.filter(names.str.to_lowercase() != names.str.to_uppercase())
    if cased.is_empty():
        return {}
    db.set(area=[area], names=cased.to_list())
    variants = [row["name"] for row in db.rows("intake/case_variants")]
    if not variants:
        return {}
    offered = rows.select("household_id", name=area).filter(pl.col("name").is_in(variants))
    db.register("offered_names", offered)
    db.set(names=variants)
    return {row["name"]: row["better"] for row in db.rows("intake/better_spellings")}
