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

_IN_FORCE = "where _in_force and not _merged and not _rolled_up and _layout ="
_FILES = "join store.sheets on sheet_id = _sheet join store.extracts using (extract_id)"


def open_rows(run: Run) -> None:
    """Makes `household_rows`, `person_rows` and `held_rows`."""
    db, kind = run.db, extract_kind(run.settings)
    with_members = _select(db, "household_facts", household_columns(kind))
    without = _select(db, kind.table, household_columns(kind))
    members = _select(db, kind.table, declared_columns(kind))
    _view(db, "household_rows", f"{with_members} union all {without} {_IN_FORCE} 'household'")
    _view(db, "person_rows", f"{members} {_IN_FORCE} 'person'")
    db.view("intake/held_rows")


def open_visit_rows(run: Run) -> None:
    """Makes `visit_rows`, in which a later row has a higher `sequence`."""
    sequence = "row_number() over (order by extract_id, _sheet, _row) as sequence"
    _file_view(run.db, "visit_rows", visits_kind(run.settings), sequence)


def open_list_rows(run: Run, name: str) -> None:
    """Makes `list_rows`, of one department's lists."""
    _file_view(run.db, "list_rows", list_kind(run.settings, name), "file_name, _row as row_number")


def _file_view(db: Database, name: str, kind: Kind, more: str) -> None:
    rows = _select(db, kind.table, declared_columns(kind), f"extract_id, taken_at, {more},")
    _view(db, name, f"{rows} {_FILES}")


def _select(db: Database, table: str, columns: Columns, first: str = "") -> str:
    stored = stored_columns(db, table)
    source = f"store.{identifier(table)}" if stored else "(select 0 as _sheet, 0 as _row limit 0)"
    return f"select {first} {selection(columns, stored)} from {source} as stored"


def _view(db: Database, name: str, query: str) -> None:
    db.execute(f"create or replace temp view {name} as {query}")
