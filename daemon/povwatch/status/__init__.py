"""What the last run found, in small files that can be read during the next."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from povwatch.errors import PovwatchError, UsageError
from povwatch.files import write_atomically
from povwatch.language import language_of
from povwatch.messages import Translator
from povwatch.status.faults import machine_fault
from povwatch.workspace import Workspace

if TYPE_CHECKING:
    from povwatch.run import Run

Record = dict[str, Any]

STOP_FILE = "stop.json"
DAEMON_FILE = "daemon.json"


def stamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now()).astimezone().isoformat(timespec="seconds")


def read_record(path: Path) -> Record:
    """Empty when the file is absent or damaged, since the next run writes it anew."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def write_record(path: Path, record: Record) -> None:
    write_atomically(path, json.dumps(record, ensure_ascii=False, default=str))


def write_status(run: "Run") -> None:
    from povwatch.status.standing import files_read, run_problems

    status = {
        "ok": run.ok,
        "last_run": stamp(),
        "problems": [asdict(problem) for problem in run_problems(run)],
        "files": files_read(run),
        **run.details,
    }
    write_record(run.workspace.status_file, status)
    (run.workspace.state / STOP_FILE).unlink(missing_ok=True)


def read_status(workspace: Workspace) -> Record:
    """What the last run that reached its end recorded."""
    return {"ok": True, "last_run": None, "problems": []} | read_record(workspace.status_file)


def record_stop(workspace: Workspace, message: str) -> None:
    """Notes that a run did not reach its end. It stands until one does."""
    # On a full disk there is no room for the note, and `status` sees the disk for itself.
    with suppress(OSError):
        write_record(workspace.state / STOP_FILE, {"message": message})


@contextmanager
def recording_stops(workspace: Workspace) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not isinstance(error, UsageError) and not is_busy(error):
            say = Translator(language_of(workspace.settings_file))
            record_stop(workspace, explain_stop(error, workspace, say))
        raise


def is_busy(error: Exception) -> bool:
    return isinstance(error, PovwatchError) and error.key == "core.busy"


def explain_stop(error: Exception, workspace: Workspace, say: Translator) -> str:
    """An unforeseen error is only named, since its text may quote a cell."""
    fault = machine_fault(error, workspace)
    return fault.render(say) if fault else say("status.stopped", error=type(error).__name__)
