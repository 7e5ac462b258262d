"""Opens a workspace for one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

import duckdb
from filelock import FileLock, Timeout

from povwatch.database import Database, literal
from povwatch.digests import digest
from povwatch.editions import EDITIONS
from povwatch.errors import PovwatchError
from povwatch.resources import code_version
from povwatch.run import Run
from povwatch.schema import create_relation
from povwatch.settings import Settings, load_settings
from povwatch.staging.validation import validate_expressions
from povwatch.store import attach_store, recall, remember
from povwatch.workspace import Workspace

# Long enough that a command beside `serve` does not trip over one of its idle runs.
LOCK_WAIT_SECONDS = 10


@contextmanager
def workspace_lock(workspace: Workspace) -> Iterator[None]:
    workspace.prepare()
    try:
        lock = FileLock(workspace.lock_file).acquire(timeout=LOCK_WAIT_SECONDS)
    except Timeout:
        raise PovwatchError("core.busy", path=workspace.root) from None
    with lock:
        yield


@contextmanager
def locked_run(workspace: Workspace, today: date | None = None) -> Iterator[Run]:
    settings = load_settings(workspace.settings_file)
    _validate_once(workspace, settings)
    with workspace_lock(workspace), Database() as db:
        db.execute(f"set temp_directory = {literal(workspace.state / 'spill')}")
        db.execute("set write_buffer_row_group_count = 1")
        attach_store(db, workspace.store)
        _open_results(db, workspace, settings)
        yield Run(workspace, settings, db, today or date.today())


def _validate_once(workspace: Workspace, settings: Settings) -> None:
    """Trying every expression would be most of an idle run."""
    note, version = workspace.state / "validated.txt", digest(code_version(), settings)
    if not note.exists() or note.read_text() != version:
        validate_expressions(settings)
        workspace.prepare()
        note.write_text(version)


def attach_results(db: Database, workspace: Workspace) -> None:
    # Clients older than DuckDB 2 refuse its default format.
    db.attach(workspace.results, "results", "storage_version 'v1.4.0'")
    db.execute("use results")


def _open_results(db: Database, workspace: Workspace, settings: Settings) -> None:
    """Results can be recomputed, so they are begun anew rather than migrated or repaired."""
    # A field that became private must not linger in the file's free blocks.
    private = sorted(name for name, field in settings.fields.items() if field.private)
    edition = digest(code_version(), private)
    if recall(db, "results_edition") == edition and workspace.results.exists():
        try:
            attach_results(db, workspace)
            db.execute("from stages")
            return
        except (duckdb.IOException, duckdb.CatalogException, duckdb.SerializationException):
            db.execute("use memory; detach database if exists results")
    for file in workspace.state.glob(f"{workspace.results.name}*"):
        file.unlink()
    attach_results(db, workspace)
    for relation in ("stages", *EDITIONS):
        create_relation(db, relation)
    remember(db, "results_edition", edition)
