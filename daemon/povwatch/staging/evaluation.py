"""Builds the query that evaluates expressions once for each household and year."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import duckdb

from povwatch.database import Database, identifier
from povwatch.errors import PovwatchError
from povwatch.staging.parsing import bracketed, parse
from povwatch.staging.scopes import named

KEY = ("household_id", "year")
_DATA_ERRORS = (duckdb.DataError, duckdb.InvalidInputException)


def listed(columns: Iterable[str]) -> str:
    return ", ".join(map(identifier, columns))


def columns_of(db: Database, relation: str) -> list[str]:
    return db.connection.sql(f"from {relation}").columns


def needs_members(db: Database, sql: str, households: str) -> bool:
    """Whether the expression cannot be had from the household's own row."""
    try:
        # A where clause refuses aggregates.
        db.connection.sql(f"select 1 from {households} where {bracketed(sql)} is null")
    except duckdb.BinderException:
        return True
    return False


def evaluation(
    db: Database,
    expressions: Mapping[str, str],
    households: str,
    member_fields: Iterable[str],
    keep: Iterable[str] = (),
    among: str = "true",
) -> str:
    """A SELECT of the key, the `keep` columns and the expressions, from `households`.

    Those that aggregate run over the household's rows in `person_rows`.
    """
    rolled = {name: sql for name, sql in expressions.items() if needs_members(db, sql, households)}
    terms = {name: bracketed(sql) for name, sql in expressions.items()}
    terms |= {name: identifier(f"rolled {name}") for name in rolled}
    columns = [listed([*KEY, *keep]), *(f"{terms[name]} as {identifier(name)}" for name in terms)]
    source = households
    if rolled:
        source += f" left join ({_roll_up(db, rolled, households, member_fields, among)})"
        source += " using (household_id, year)"
    return f"select {', '.join(columns)} from {source}"


def _roll_up(
    db: Database,
    expressions: Mapping[str, str],
    households: str,
    member_fields: Iterable[str],
    among: str,
) -> str:
    personal = named(db, expressions.values(), member_fields)
    others = [name for name in columns_of(db, households) if name not in (*KEY, *personal)]
    shared = named(db, expressions.values(), others)
    columns = f'{listed([*KEY, *personal])}, true as "is member"'
    source = f"(select {columns} from person_rows where {among})"
    if shared:
        source += f" right join (select {listed([*KEY, *shared])} from {households})"
        source += " using (household_id, year)"
    terms = []
    for name, sql in expressions.items():
        term = bracketed(sql)
        # Without member rows, only the household's own facts can answer, and no count can.
        if parse(db, sql).counts or not named(db, [sql], shared):
            term = f'case when bool_or("is member") then {term} end'
        terms.append(f"{term} as {identifier(f'rolled {name}')}")
    groups = listed([*KEY, *shared])
    return f"select {listed(KEY)}, {', '.join(terms)} from {source} group by {groups}"


@contextmanager
def division_by_zero_unknown(db: Database) -> Iterator[None]:
    """By default 0/0 is NaN, which is greater than any threshold, and so would deprive."""
    # For this connection only, as another stage may be at work.
    settings = ("ieee_floating_point_ops", "error_on_division_by_zero")
    db.execute("".join(f"set session {name} = false;" for name in settings))
    try:
        yield
    finally:
        db.execute("".join(f"reset session {name};" for name in settings))


@contextmanager
def naming_the_failure(
    db: Database, expressions: Mapping[str, str], households: str, member_fields: Iterable[str]
) -> Iterator[None]:
    """When a value defeats an expression, as in `ln(0)`, says which, and quotes no cell."""
    try:
        yield
    except _DATA_ERRORS as error:
        for name, sql in expressions.items():
            alone = evaluation(db, {"value": sql}, households, member_fields)
            try:
                db.execute(f"select max(hash(value)) from ({alone})")
            except _DATA_ERRORS:
                raise PovwatchError("staging.failed_on_data", name=name, sql=sql) from error
        raise
