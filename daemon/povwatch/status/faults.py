"""Faults of the machine, which no retry within a run can mend, in words for the officer."""

import errno
import os
from collections.abc import Iterator

from povwatch.errors import PovwatchError
from povwatch.workspace import Workspace

# DuckDB reports these in its text alone.
_NO_ROOM = (os.strerror(errno.ENOSPC), "Disk quota exceeded", "not enough space on the disk")
_DAMAGED = ("not a valid DuckDB database file", "Corrupt database file", "Could not read enough")
_LOCKED = ("Could not set lock on file", "being used by another process")


def full_disk(error: BaseException, workspace: Workspace) -> PovwatchError | None:
    if any(_says(each, _NO_ROOM) for each in _chain(error)):
        return PovwatchError("status.disk_full", path=workspace.root)
    return None


def machine_fault(error: BaseException, workspace: Workspace) -> PovwatchError | None:
    if isinstance(error, PovwatchError):
        return error
    if isinstance(error, PermissionError):
        return PovwatchError("status.no_permission", path=error.filename or workspace.root)
    if _says(error, _LOCKED):
        return PovwatchError("status.store_locked", path=workspace.state)
    if _says(error, _DAMAGED):
        return PovwatchError("status.damaged_store", path=workspace.store)
    return full_disk(error, workspace)


def _says(error: BaseException, phrases: tuple[str, ...]) -> bool:
    return any(phrase in str(error) for phrase in phrases)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """A failed rollback or clean-up may hide the error that began it."""
    while error is not None:
        yield error
        error = error.__context__
