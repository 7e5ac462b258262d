"""Finds the inbox's files, and waits for those that are still being written."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISREG

from povwatch.intake.names import is_debris, readable
from povwatch.settings.intake import IntakeSettings

POLL_SECONDS = 0.2
STALL_SECONDS = 3600
"""Past this, an open file is no stalled copy but one that somebody has left open."""


@dataclass(frozen=True, order=True)
class Arrival:
    origin: str
    """The path under the inbox, as text."""
    path: Path
    size: int
    changed_ns: int

    def is_unchanged(self) -> bool:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return False
        return (status.st_size, status.st_mtime_ns) == (self.size, self.changed_ns)


def arrivals(inbox: Path) -> list[Arrival]:
    found = []
    for path in inbox.rglob("*"):
        relative = path.relative_to(inbox)
        with suppress(FileNotFoundError):
            if not any(map(is_debris, relative.parts)) and S_ISREG((status := path.stat()).st_mode):
                origin = readable(relative.as_posix())
                found.append(Arrival(origin, path, status.st_size, status.st_mtime_ns))
    return sorted(found)


def await_arrivals(inbox: Path, settings: IntakeSettings) -> tuple[list[Arrival], list[Arrival]]:
    """The files that are whole, and those still growing when the wait ended.

    All are waited for together, so that an export's parts make one batch. A file counts as
    whole once it is old enough, or has been seen not to change: a share's clock may be ahead.
    """
    began = time.monotonic()
    first_seen: dict[Arrival, float] = {}
    while True:
        now = time.monotonic()
        first_seen = {arrival: first_seen.get(arrival, now) for arrival in arrivals(inbox)}
        growing = [
            arrival
            for arrival, seen in first_seen.items()
            if _is_growing(arrival, now - seen, settings)
        ]
        if not growing or now - began > settings.settle_seconds + settings.wait_seconds:
            return [arrival for arrival in first_seen if arrival not in growing], growing
        time.sleep(POLL_SECONDS)


def _is_growing(arrival: Arrival, seconds_watched: float, settings: IntakeSettings) -> bool:
    age = time.time() - arrival.changed_ns / 1e9
    if max(age, seconds_watched) < settings.settle_seconds:
        return True
    return age < STALL_SECONDS and _has_writer(arrival.path)


def _has_writer(path: Path) -> bool:
    """Linux refuses a read lease on a file that is open for writing, as a stalled copy is."""
    if sys.platform == "linux":
        import fcntl
        import signal

        try:
            with path.open("rb") as file:
                # Should a writer come during the lease, the default signal would end this process.
                fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
                fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False
