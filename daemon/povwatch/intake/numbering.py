"""Household numbers that start again in each area."""

import polars as pl

from povwatch.intake.kinds import Kind
from povwatch.intake.refusal import Refused
from povwatch.settings.fields import AREA_FIELDS

# Fewer clashes than these are slips, and only their households are held back.
LEAST_CLASHES = 5
LEAST_SHARE = 0.25
PLACE = ("household_id", "year", *AREA_FIELDS)


def with_whole_numbers(rows: pl.DataFrame, kind: Kind) -> pl.DataFrame:
    """A department's list that lacks the areas may give whole numbers as they stand."""
    parts = [*kind.numbered_within, "household_id"]
    absent = [name for name in parts if name not in rows.columns]
    if absent and kind.name == "extract":
        raise Refused("no_area", field=absent[0])
    if absent or len(parts) == 1:
        return rows
    areas = pl.col(kind.numbered_within).str.to_lowercase()
    return rows.with_columns(household_id=pl.concat_str(areas, "household_id", separator="/"))


def areas_of_numbering(rows: pl.DataFrame) -> list[str]:
    """The area fields, down to the last that tells apart many households with the same number."""
    keys = [name for name in ("household_id", "year") if name in rows.columns]
    areas = [name for name in AREA_FIELDS if name in rows.columns]
    homes = rows.select(*keys, *areas).drop_nulls()
    homes = homes.filter(homes.hash_rows().is_first_distinct())
    if not homes.select(keys).hash_rows().is_duplicated().any():
        return []
    counts = [homes.n_unique([*keys, *areas[:depth]]) for depth in range(len(areas) + 1)]
    telling = [
        depth
        for depth in range(1, len(counts))
        if counts[depth] - counts[depth - 1] >= max(LEAST_CLASHES, LEAST_SHARE * counts[depth - 1])
    ]
    return areas[: max(telling, default=0)]


def repeated_numbers(areas: list[str], cause: str = "numbers_repeat") -> Refused:
    return Refused(cause, areas=", ".join(f'"{area}"' for area in areas))
