"""Keeps small results the same to the last bit."""

from collections.abc import Iterator
from contextlib import contextmanager

from povwatch.database import Database

_ROW_GROUP = 122_880


@contextmanager
def threads_if_worthwhile(db: Database) -> Iterator[None]:
    """Threads add floats in no fixed order, and cannot share the scan of one row group anyway."""
    threads = db.value("select current_setting('threads')")
    if db.value("select count(*) from households") <= _ROW_GROUP:
        db.execute("set threads = 1")
    try:
        yield
    finally:
        db.execute(f"set threads = {threads}")
