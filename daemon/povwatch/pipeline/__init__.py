"""The one job: take files in, run the stages that are due, publish, mail."""

from datetime import date, datetime
from importlib import import_module
from importlib.util import find_spec

from povwatch.pipeline.failures import contained
from povwatch.pipeline.opening import locked_run
from povwatch.pipeline.publish import publish_if_changed
from povwatch.pipeline.stages import run_due_stages
from povwatch.run import Run
from povwatch.status import write_status
from povwatch.workspace import Workspace

__all__ = ["do_what_is_due", "locked_run", "run_once"]


def run_once(workspace: Workspace, today: date | None = None) -> Run:
    with locked_run(workspace, today) as run:
        do_what_is_due(run)
    return run


def do_what_is_due(run: Run) -> None:
    started_at = datetime.now()
    if find_spec("povwatch.intake") and find_spec("povwatch.intake.inbox"):
        with contained(run, "intake"):
            import_module("povwatch.intake.inbox").take_in(run)
    ran = run_due_stages(run)
    with contained(run, "publish"):
        publish_if_changed(run, started_at, ran)
    if run.settings.mail and find_spec("povwatch.mail.delivery"):
        with contained(run, "mail"):
            import_module("povwatch.mail.delivery").deliver(run)
    write_status(run)
