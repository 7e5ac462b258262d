"""One daemon to a workspace, and the record by which `status` knows that it lives."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from povwatch.errors import PovwatchError
from povwatch.status import DAEMON_FILE, Record, stamp, write_record
from povwatch.workspace import Workspace

TOUCH_SECONDS = 15


@contextmanager
def sole_daemon(workspace: Workspace) -> Iterator[None]:
    workspace.prepare()
    try:
        lock = FileLock(workspace.state / "serve.lock").acquire(timeout=0)
    except Timeout:
        raise PovwatchError("serve.already_serving", path=workspace.root) from None
    with lock:
        yield


class Presence:
    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.state / DAEMON_FILE
        self._identity = {"pid": os.getpid(), "started": stamp()}
        self._shown: Record = {}
        self._touched = 0.0

    def show(self, state: str, next_run: str | None, failures: int) -> None:
        record = self._identity | {"state": state, "next_run": next_run, "failures": failures}
        if record == self._shown and time.monotonic() - self._touched < TOUCH_SECONDS:
            return
        self._touched = time.monotonic()
        # The daemon outlasts a full disk, and a reader that holds the file on Windows.
        with suppress(OSError):
            self._path.touch(0o600)
            if record != self._shown:
                write_record(self._path, record)
                self._shown = record
