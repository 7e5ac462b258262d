"""Holds DuckDB to the memory that the work needs. Left alone, it fills most of the machine."""

from collections.abc import Callable

import duckdb

from povwatch.database import literal
from povwatch.run import Run

_LEAST_BYTES = 900_000_000
_BYTES_PER_ROW = 300


def limit_memory(run: Run) -> None:
    """Past the limit, work spills to disk. It is shared, so set it while no stage is at work."""
    rows = run.db.value(
        "select max(estimated_size) from duckdb_tables() where table_name = 'households'"
    )
    needed = f"{max(_LEAST_BYTES, _BYTES_PER_ROW * (rows or 0))}B"
    run.db.execute(f"set memory_limit = {literal(run.settings.resources.memory_limit or needed)}")


def within_memory(
    run: Run, work: Callable[[], None], undo: Callable[[], None] = lambda: None
) -> None:
    """Only a limit that the user set can make the work fail."""
    try:
        work()
    except duckdb.OutOfMemoryException:
        if run.settings.resources.memory_limit:
            raise
        run.db.execute("reset memory_limit")
        run.db.drop_scratch()
        undo()
        work()
