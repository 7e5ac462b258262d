"""What the last run found, in a file that can be read during the next."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import Any

from povwatch.files import write_atomically
from povwatch.run import Run
from povwatch.workspace import Workspace


def write_status(run: Run) -> None:
    status = {
        "ok": run.ok,
        "last_run": datetime.now().astimezone().isoformat(timespec="seconds"),
        "problems": [asdict(problem) for problem in run.problems],
        **run.details,
    }
    write_atomically(run.workspace.status_file, json.dumps(status, ensure_ascii=False, default=str))


def read_status(workspace: Workspace) -> dict[str, Any]:
    if not workspace.status_file.exists():
        return {"ok": True, "last_run": None, "problems": []}
    status: dict[str, Any] = json.loads(workspace.status_file.read_bytes())
    return status
