"""Refuses a file whose household numbers do not mean what the stored ones do."""

import polars as pl

from povwatch.database import Database
from povwatch.intake.kinds import is_member_field
from povwatch.intake.ledger import replaces
from povwatch.intake.numbering import LEAST_CLASHES, LEAST_SHARE, repeated_numbers
from povwatch.intake.reading import Reading
from povwatch.intake.refusal import Refused
from povwatch.intake.tables import Table
from povwatch.settings.fields import AREA_FIELDS


def check_against_known(db: Database, reading: Reading, origin: str) -> None:
    for table in reading.tables:
        if table.kind.name == "extract" and table.rows.height:
            _check_leading_zeros(db, table.rows["household_id"])
            if not replaces(origin):
                _check_strangers(db, table)


def _check_leading_zeros(db: Database, numbers: pl.Series) -> None:
    """Saved again by a spreadsheet, 0012 is 12, and would be counted as a second household."""
    if not numbers.str.starts_with("0").any():
        bare = db.frame("intake/padded_numbers")["bare"]
        if count := numbers.filter(numbers.is_in(bare.implode())).n_unique():
            raise Refused("lost_zeros", count=count)


def _check_strangers(db: Database, table: Table) -> None:
    """Taken for a correction, one township's households 1 to 200 would replace another's."""
    rows = table.rows
    areas = [name for name in AREA_FIELDS if name in rows.columns]
    facts = [
        name
        for name, field in table.kind.fields.items()
        if name in rows.columns and name != "year" and field.type == "number"
        if not is_member_field(name, field)
    ]
    db.set(years=rows["year"].unique().to_list())
    if not (areas and facts and db.rows("intake/any_row_of_years")):
        return
    fact = "income" if "income" in facts else facts[0]
    offered = rows.select("household_id", "year", *areas, fact).unique(["household_id", "year"])
    db.register("offered_homes", offered)
    db.set(layout=table.layout, areas=areas, fact_column=[fact])
    [found] = db.rows("intake/strangers")
    if found["strangers"] >= max(LEAST_CLASHES, LEAST_SHARE * offered.height):
        raise repeated_numbers(areas, "numbers_taken")
