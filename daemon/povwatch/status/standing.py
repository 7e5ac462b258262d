"""Problems that outlast the run that met them, read from the workspace itself."""

import shutil
from collections.abc import Iterator
from datetime import date, datetime

from povwatch.intake.archive import RECEIPTS
from povwatch.intake.names import readable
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
        *with_workspace_problems(run_problems(run), run.workspace, run.say),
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
    return run.db.rows("status/files")[0]


def run_problems(run: Run) -> list[Problem]:
    """The run's own, and what still holds of earlier files: their run may have been killed."""
    problems = {(each.kind, each.subject, each.message): each for each in run.problems}
    for file in run.db.rows("status/partly_read"):
        folder = run.workspace.archive / RECEIPTS
        receipt = next(folder.glob(f"{file['extract_id']:05d} *"), folder)
        shown = readable(receipt.relative_to(run.workspace.root).as_posix())
        for kind, key in [("unread", "unread"), ("conflict", "held")]:
            if file[key]:
                said = kind, file["name"], run.say(f"intake.{key}", receipt=shown, **file)
                problems[said] = Problem(*said, needs_person=False)
    for pair in run.db.rows("intake/twins_of_other_years"):
        said = "other_year", pair["name"], run.say("intake.other_year", **pair)
        problems[said] = Problem(*said, needs_person=False)
    return list(problems.values())


def late_extract(files: Record, days: int, today: date, say: Translator) -> Iterator[Problem]:
    if days and files.get("last_extract"):
        last = date.fromisoformat(files["last_extract"])
        if (today - last).days > days:
            message = say("status.late_extract", last=last, days=days)
            yield Problem("late_extract", str(last), message, needs_person=False)


def _rejected_files(workspace: Workspace, say: Translator) -> Iterator[Problem]:
    for note in sorted(workspace.rejected.glob("*.txt")):
        if note.with_suffix("").exists():
            # Below its first line a note may quote cells.
            cause = note.read_text(encoding="utf-8-sig", errors="replace").partition("\n")[0]
            time = f"{datetime.fromtimestamp(note.stat().st_mtime):%Y-%m-%d %H:%M:%S}"
            name = readable(note.stem)
            yield Problem(
                "rejected", name, say("status.rejected", name=name, cause=cause, time=time)
            )


def low_disk(workspace: Workspace, say: Translator) -> Iterator[Problem]:
    # A run may rewrite the results, and then publishes a copy of them.
    published = workspace.published.stat().st_size if workspace.published.exists() else 0
    needed, free = 2 * published + SPARE_ROOM, shutil.disk_usage(workspace.root).free
    if free < needed:
        sizes = {"free": free // MEGABYTE, "needed": needed // MEGABYTE}
        yield Problem("low_disk", "", say("status.low_disk", path=workspace.root, **sizes))
