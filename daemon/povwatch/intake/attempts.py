"""Keeps a file that kills every run from holding up the rest of the inbox for ever."""

from collections.abc import Iterator
from contextlib import contextmanager

from povwatch.digests import digest
from povwatch.intake.refusal import Refused
from povwatch.intake.waiting import Arrival
from povwatch.workspace import Workspace

MOST_DEATHS = 3


@contextmanager
def attempt(workspace: Workspace, arrival: Arrival) -> Iterator[None]:
    """A tally on disk outlives only a process that dies within the block."""
    tally = workspace.state / f"reading-{digest(arrival.origin, arrival.size, arrival.changed_ns)}"
    try:
        with tally.open("ab") as marks:
            if marks.tell() >= MOST_DEATHS:
                raise Refused("fatal", count=MOST_DEATHS)
            marks.write(b"|")
        yield
    finally:
        tally.unlink(missing_ok=True)
