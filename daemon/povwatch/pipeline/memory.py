"""Holds DuckDB to the memory that the work needs. Left alone, it fills most of the machine."""

from collections.abc import Callable

import duckdb

from povwatch.database import literal
from povwatch.run import Run

_LEAST_BYTES = 900_000_000
_BYTES_PER_ROW = 300


def within_memory(
    run: Run, work: Callable[[], None], undo: Callable[[], None] = lambda: None
) -> None:
    """Past the limit, work spills to disk. Only a limit that the user set can make it fail."""
    db, chosen = run.db, run.settings.resources.memory_limit
    rows = db.value(
        "select max(estimated_size) from duckdb_tables() where table_name = 'households'"
    )
    limit = chosen or f"{max(_LEAST_BYTES, _BYTES_PER_ROW * (rows or 0))}B"
    db.execute(f"set memory_limit = {literal(limit)}")
    try:
        work()
    except duckdb.OutOfMemoryException:
        if chosen:
            raise
        db.execute("reset memory_limit")
        db.drop_scratch()
        undo()
        work()
