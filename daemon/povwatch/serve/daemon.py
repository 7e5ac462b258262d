"""Starts a worker whenever a run is due. It loads no database and no model, so it stays small."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from povwatch.errors import UsageError
from povwatch.logs import event, log
from povwatch.messages import Translator
from povwatch.retries import back_off
from povwatch.serve.clock import Clock
from povwatch.serve.ending import Ending
from povwatch.serve.last_good import settings_bytes, usable_settings
from povwatch.serve.presence import Presence, sole_daemon
from povwatch.settings import Settings
from povwatch.settings.schedule import seconds
from povwatch.status import read_status, record_stop, stamp
from povwatch.workspace import WORKSPACE_VARIABLE, Workspace

TICK = 0.5
GRACE_SECONDS = 20
"""How long a run may go on after a request to stop. Ending it sooner or later loses nothing."""


def serve(workspace: Workspace) -> int:
    """Returns the exit status."""
    settings = usable_settings(workspace)
    with sole_daemon(workspace):
        return Daemon(workspace, settings).serve()


class Daemon:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace = workspace
        self._settings = settings
        self._clock = Clock()
        self._presence = Presence(workspace)
        self._stop_by: float | None = None
        self._failures = 0
        self._retry_at: float | None = 0
        self._tried = self._seen = self._inputs()
        self._has_run = self._told = False

    def serve(self) -> int:
        for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
            if name in signal.Signals.__members__:
                signal.signal(signal.Signals[name], self._ask_to_stop)
        self._clock.follow(self._settings.schedule)
        event("serve_started", pid=os.getpid(), workspace=self._workspace.root)
        status = 0
        try:
            while self._stop_by is None:
                if self._is_due():
                    if self._run() == Ending.NO_SETTINGS and not self._has_run:
                        status = UsageError.exit_status
                        break
                    self._has_run = True
                self._presence.show("idle", self._next_run(), self._failures)
                time.sleep(TICK)
        finally:
            self._clock.stop()
        # Not said after an error, so that `status` reports the daemon as lost.
        self._presence.show("stopped", None, self._failures)
        event("serve_stopped")
        return status

    def _ask_to_stop(self, *_: object) -> None:
        # A second request does not wait for the run.
        self._stop_by = time.monotonic() + (GRACE_SECONDS if self._stop_by is None else 0)

    def _is_due(self) -> bool:
        """While backing off, only a change of input cuts the wait short."""
        before, self._seen = self._seen, self._inputs()
        settled = self._seen == before
        if settled and self._seen[0] != self._tried[0]:
            return True
        if self._retry_at is not None and time.time() >= self._retry_at:
            return True
        return self._clock.rang and (not self._failures or self._seen != self._tried)

    def _inputs(self) -> tuple[bytes | None, set[tuple[Path, int, float]]]:
        """The settings, and, while runs are failing, the inbox."""
        files = set()
        for path in self._workspace.inbox.rglob("*") if self._failures else ():
            with suppress(OSError):
                if path.is_file():
                    files.add((path, path.stat().st_size, path.stat().st_mtime))
        return settings_bytes(self._workspace), files

    def _run(self) -> int:
        self._clock.rang = False
        self._tried, began = self._inputs(), time.monotonic()
        status = self._work("run")
        ending = Ending(status) if status in list(Ending) else None
        result = ending.name.lower() if ending is not None else "killed"
        event("run_ended", result=result, seconds=round(time.monotonic() - began, 1))
        if self._stop_by is not None:
            return status
        with suppress(UsageError, OSError):
            self._settings = usable_settings(self._workspace)
            self._clock.follow(self._settings.schedule)
        if ending == Ending.BUSY:
            self._retry_at = time.time()
        elif ending in (Ending.FINE, Ending.NEEDS_PERSON):
            self._failures, self._told, self._retry_at = 0, False, self._mail_retry()
            self._tried = (self._tried[0], set())
        else:
            self._back_off(status, ending)
        return status

    def _back_off(self, status: int, ending: Ending | None) -> None:
        self._failures += 1
        if ending is None:
            message = Translator(self._settings.language)("serve.killed", status=status)
            log.error("%s", message)
            record_stop(self._workspace, message)
        if ending in (None, Ending.STOPPED) and self._failures > 1 and self._settings.mail:
            self._told = self._told or self._work("tell") == Ending.FINE
        self._retry_at = time.time() + back_off(self._failures)
        event("backing_off", failures=self._failures, seconds=back_off(self._failures))

    def _work(self, task: str) -> int:
        # -P keeps a file that lies in the workspace from being imported as code.
        command = [sys.executable, "-P", "-m", "povwatch.serve.worker", task]
        environment = os.environ | {WORKSPACE_VARIABLE: str(self._workspace.root)}
        end_by = time.monotonic() + seconds(self._settings.schedule.longest_run)
        try:
            worker = subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment)
        except OSError:  # Such as no memory for it.
            return 1
        with worker:
            while time.monotonic() < min(end_by, self._stop_by or end_by):
                self._presence.show("running", None, self._failures)
                with suppress(subprocess.TimeoutExpired):
                    return worker.wait(TICK)
            worker.kill()
        return worker.returncode

    def _mail_retry(self) -> float | None:
        due = read_status(self._workspace).get("mail", {}).get("next_attempt")
        return datetime.fromisoformat(due).timestamp() if due else None

    def _next_run(self) -> str:
        scheduled = self._clock.look().timestamp()
        retry = scheduled if self._retry_at is None else self._retry_at
        return stamp(datetime.fromtimestamp(retry if self._failures else min(retry, scheduled)))
