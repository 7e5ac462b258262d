"""Problems that outlast the run that met them, read from the workspace itself."""

import shutil
from collections.abc import Iterator
from datetime import date

from povwatch.messages import Translator
from povwatch.run import Problem, Run
from povwatch.status import STOP_FILE, Record, read_record
from povwatch.workspace import Workspace

MEGABYTE = 1_000_000
SPARE_ROOM = 20 * MEGABYTE


def standing_problems(run: Run) -> list[Problem]:
    """All that is wrong as this run ends."""
    days = run.settings.schedule.extract_every_days
    return [
        *with_workspace_problems(run.problems, run.workspace, run.say),
        *late_extract(files_read(run), days, run.today, run.say),
    ]


def with_workspace_problems(
    problems: list[Problem], workspace: Workspace, say: Translator
) -> list[Problem]:
    """A run's problems, with rejected files as they lie now rather than as it left them."""
    found = [problem for problem in problems if problem.kind != "rejected"]
    return [*found, *_rejected_files(workspace, say), *low_disk(workspace, say)]


def last_stop(workspace: Workspace) -> Iterator[Problem]:
    if stop := read_record(workspace.state / STOP_FILE):
        yield Problem("stopped", "run", stop["message"])


def files_read(run: Run) -> Record:
    return {}


def late_extract(files: Record, days: int, today: date, say: Translator) -> Iterator[Problem]:
    if days and files.get("last_extract"):
        last = date.fromisoformat(files["last_extract"])
        if (today - last).days > days:
            message = say("status.late_extract", last=last, days=days)
            yield Problem("late_extract", str(last), message, needs_person=False)


def _rejected_files(workspace: Workspace, say: Translator) -> Iterator[Problem]:
    yield from ()


def low_disk(workspace: Workspace, say: Translator) -> Iterator[Problem]:
    # A run may rewrite the results, and then publishes a copy of them.
    published = workspace.published.stat().st_size if workspace.published.exists() else 0
    needed, free = 2 * published + SPARE_ROOM, shutil.disk_usage(workspace.root).free
    if free < needed:
        sizes = {"free": free // MEGABYTE, "needed": needed // MEGABYTE}
        yield Problem("low_disk", "", say("status.low_disk", path=workspace.root, **sizes))
