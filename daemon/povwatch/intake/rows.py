"""The rows in force, as temporary views for the stages."""

from povwatch.database import Database, identifier
from povwatch.intake.columns import (
    Columns,
    declared_columns,
    household_columns,
    selection,
    stored_columns,
)
from povwatch.intake.kinds import Kind, extract_kind, list_kind, visits_kind
from povwatch.run import Run


def open_rows(run: Run) -> None:
    """Makes `household_rows`, `person_rows` and `held_rows`."""
    db, kind = run.db, extract_kind(run.settings)
    members = "where _layout = 'person' and _in_force and not _merged"
    _view(db, "household_rows", "household_facts", household_columns(kind))
    _view(db, "person_rows", "sheet_rows", declared_columns(kind), rest=members)
    db.view("intake/held_rows")


def open_visit_rows(run: Run) -> None:
    """Makes `visit_rows`, in which a later row has a higher `sequence`."""
    sequence = "(extract_id::bigint << 40) + (_sheet::bigint % 65536 << 24) + _row as sequence"
    _file_view(run.db, "visit_rows", visits_kind(run.settings), sequence)


def open_list_rows(run: Run, name: str) -> None:
    """Makes `list_rows`, of one department's lists."""
    _file_view(run.db, "list_rows", list_kind(run.settings, name), "file_name, _row as row_number")


def _file_view(db: Database, name: str, kind: Kind, more: str) -> None:
    files = "join store.sheets on sheet_id = _sheet join store.extracts using (extract_id)"
    _view(db, name, kind.table, declared_columns(kind), f"extract_id, taken_at, {more},", files)


def _view(
    db: Database, name: str, table: str, columns: Columns, first: str = "", rest: str = ""
) -> None:
    stored = stored_columns(db, table)
    source = f"store.{identifier(table)}" if stored else "(select 0 as _sheet, 0 as _row limit 0)"
    db.execute(
        f"create or replace temp view {name} as"
        f" select {first} {selection(columns, stored)} from {source} as stored {rest}"
    )
