"""The one job: take files in, run the stages that are due, publish, mail."""

from datetime import date, datetime

from povwatch.failures import contained
from povwatch.intake.inbox import take_in
from povwatch.mail.delivery import deliver
from povwatch.pipeline.memory import limit_memory, within_memory
from povwatch.pipeline.next_copy import NextCopy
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
    with contained(run, "intake"):
        limit_memory(run)
        within_memory(run, lambda: take_in(run))
    with NextCopy(run.workspace.published) as copy:
        ran = run_due_stages(run, on_change=copy.begin)
        with contained(run, "publish"):
            publish_if_changed(run, copy, started_at, ran)
    if run.settings.mail:
        with contained(run, "mail"):
            deliver(run)
    write_status(run)
