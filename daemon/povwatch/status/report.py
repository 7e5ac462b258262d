"""The workspace's state as `povwatch status` gives it. No database is opened."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import date, datetime, timedelta

from povwatch.errors import UsageError
from povwatch.intake.names import is_debris
from povwatch.messages import Translator
from povwatch.run import Problem
from povwatch.settings import load_settings
from povwatch.status import DAEMON_FILE, Record, read_record, read_status, stamp
from povwatch.status.standing import last_stop, late_extract, with_workspace_problems
from povwatch.workspace import Workspace

SILENCE = timedelta(minutes=2)
"""A living daemon touches its record far more often than this."""


def current_status(workspace: Workspace, say: Translator) -> Record:
    last = read_status(workspace)
    if not (last["last_run"] or workspace.settings_file.exists()):
        raise UsageError("settings.absent", path=workspace.settings_file)
    recorded = [Problem(**problem) for problem in last["problems"] if problem["kind"] != "settings"]
    found = [*last_stop(workspace), *with_workspace_problems(recorded, workspace, say)]
    try:
        days = load_settings(workspace.settings_file).schedule.extract_every_days
        found += late_extract(last.get("files", {}), days, date.today(), say)
    except UsageError as error:
        found.append(Problem("settings", "povwatch.toml", error.render(say)))
    else:
        # An expression is tried only by a run, whose word stands until the file is edited.
        if not _edited_since_run(workspace):
            found += [Problem(**each) for each in last["problems"] if each["kind"] == "settings"]
    daemon = _daemon(workspace)
    if daemon and daemon["state"] == "lost" and not _later(last["last_run"], daemon["last_seen"]):
        found.append(Problem("daemon_lost", "", say("status.daemon_lost", **daemon)))
    problems = [asdict(problem) for problem in found if problem.needs_person]
    warnings = [asdict(problem) for problem in found if not problem.needs_person]
    waiting = sum(
        path.is_file() and not is_debris(path.name) for path in workspace.inbox.rglob("*")
    )
    files = last.get("files", {}) | {"waiting": waiting}
    now = {"problems": problems, "warnings": warnings, "files": files, "daemon": daemon}
    return last | {"ok": not problems} | now


def describe(status: Record, say: Translator) -> Iterator[str]:
    """The same, as lines for a person."""
    yield say("status.fine" if status["ok"] else "status.not_fine")
    if status["last_run"]:
        yield say("status.last_run", time=_clock(status["last_run"]))
    else:
        yield say("status.never_run")
    if daemon := status["daemon"]:
        times = {key: _clock(daemon[key]) for key in ("next_run", "last_seen")}
        yield say(f"status.daemon.{daemon['state']}", **times)
    files = {"accepted": 0, "last_extract": None} | status["files"]
    yield say("status.files" if files["last_extract"] else "status.no_extract", **files)
    if "mail" in status:
        yield say("status.mail", **status["mail"])
    skipped = [
        stage["reason"]
        for stage in status.get("stages", [])
        if stage["status"] == "skipped" and files["last_extract"]
    ]
    for heading, lines in [
        ("problems", [problem["message"] for problem in status["problems"]]),
        ("warnings", [warning["message"] for warning in status["warnings"]]),
        ("skipped", list(dict.fromkeys(skipped))),
    ]:
        if lines:
            yield "\n" + say(f"status.heading.{heading}")
            yield from ("- " + line.replace("\n", "\n  ") for line in lines)


def _daemon(workspace: Workspace) -> Record | None:
    path = workspace.state / DAEMON_FILE
    if not (daemon := read_record(path)):
        return None
    seen = datetime.fromtimestamp(path.stat().st_mtime)
    if daemon["state"] != "stopped" and datetime.now() - seen > SILENCE:
        daemon["state"] = "lost"
    return daemon | {"last_seen": stamp(seen)}


def _edited_since_run(workspace: Workspace) -> bool:
    status = workspace.status_file
    return not status.exists() or workspace.settings_file.stat().st_mtime > status.stat().st_mtime


def _later(run: str | None, seen: str) -> bool:
    """Whether something other than the daemon has run since it was last seen."""
    return run is not None and datetime.fromisoformat(run) > datetime.fromisoformat(seen) + SILENCE


def _clock(moment: str | None) -> str:
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M:%S}" if moment else "-"
