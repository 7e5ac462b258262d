"""The store's row tables, which have a column for each declared field."""

from povwatch.database import Database, identifier
from povwatch.intake.kinds import Kind, is_member_field
from povwatch.settings.fields import FIXED_FIELDS

KEY = ("household_id", "year")
SQL_TYPES = {"text": "VARCHAR", "number": "DOUBLE", "flag": "BOOLEAN", "date": "DATE"}

Columns = dict[str, str]
"""SQL types by name."""


def declared_columns(kind: Kind) -> Columns:
    """An extract's include every field with a fixed meaning, declared or not."""
    columns = {name: SQL_TYPES[field.type] for name, field in kind.fields.items()}
    if kind.name != "extract":
        return columns
    fixed = {name: SQL_TYPES[type] for name, type in FIXED_FIELDS.items()}
    return fixed | columns | {"year": "INTEGER"}


def household_columns(kind: Kind) -> Columns:
    members = {name for name, field in kind.fields.items() if is_member_field(name, field)}
    return {
        name: type
        for name, type in declared_columns(kind).items()
        if name not in members and name != "person_id"
    }


def stored_columns(db: Database, table: str) -> Columns:
    """By their names in lower case; none if there is no such table."""
    rows = db.rows("intake/stored_columns", name=table.lower())
    return {row["column_name"].lower(): row["data_type"] for row in rows}


def make_room(db: Database, kind: Kind) -> None:
    """A column whose type changes keeps what converts, until its files are read again."""
    tables = {kind.table: declared_columns(kind)}
    if kind.name == "extract":
        tables["household_facts"] = household_columns(kind)
    for table, columns in tables.items():
        target, stored = f"store.{identifier(table)}", stored_columns(db, table)
        statements = [f"create table {target} (_sheet integer, _row integer)"] * (not stored)
        for name, type in columns.items():
            column = identifier(name)
            if name.lower() not in stored:
                statements.append(f"alter table {target} add column {column} {type}")
            elif stored[name.lower()] != type:
                change = f"alter {column} type {type} using try_cast({column} as {type})"
                statements.append(f"alter table {target} {change}")
        if statements:
            with db.transaction():
                db.execute(";".join(statements))


def selection(columns: Columns, stored: Columns) -> str:
    """A select list that gives the declared columns, whatever the store has so far."""

    terms = []
    for name, type in columns.items():
        source = f"stored.{identifier(name)}" if name.lower() in stored else "null"
        typed = source if stored.get(name.lower()) == type else f"try_cast({source} as {type})"
        terms.append(f"{typed} as {identifier(name)}")
    return ", ".join(terms)
