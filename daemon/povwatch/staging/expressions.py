"""The settings' SQL, for other stages: checked before any work, and evaluated per household."""

from collections.abc import Mapping

from povwatch.database import identifier
from povwatch.run import Run
from povwatch.staging.evaluation import (
    KEY,
    columns_of,
    division_by_zero_unknown,
    evaluation,
    listed,
    naming_the_failure,
    needs_members,
)
from povwatch.staging.scopes import named, own_fields
from povwatch.staging.validation import validate_expressions

__all__ = ["per_household", "validate_expressions"]


def per_household(
    run: Run,
    name: str,
    expressions: Mapping[str, str],
    keep: tuple[str, ...] = (),
    among: str = "true",
) -> None:
    """Makes a temporary table of household_id, year, `keep` and a column per expression.

    An expression sees `households` and every household field, private ones included, and may
    aggregate the members. The stored rows are opened only if one of them needs that.
    `among` is a condition on household_id and year, which spares the work for other rows.
    """
    db, households = run.db, f"(from households where {among})"
    published = columns_of(db, households)
    fields = own_fields(run.settings, "household", private=True)
    unpublished = named(
        db, expressions.values(), [each for each in fields if each not in published]
    )
    if unpublished or any(needs_members(db, sql, households) for sql in expressions.values()):
        from povwatch.intake.rows import open_rows

        open_rows(run)
    if unpublished:
        households = (
            f"(from {households} join ("
            f"select {listed([*KEY, *unpublished])} from household_rows where {among}"
            ") using (household_id, year))"
        )
    members = own_fields(run.settings, "person", private=True)
    query = evaluation(db, expressions, households, members, keep, among)
    with division_by_zero_unknown(db), naming_the_failure(db, expressions, households, members):
        db.execute(f"create or replace temp table {identifier(name)} as {query}")
