import typer

from povwatch.workspace import Workspace


def command() -> None:
    """Do what is due, once: read the inbox, compute, publish, report and mail."""
    from povwatch.pipeline import run_once
    from povwatch.status import recording_stops

    workspace = Workspace.current()
    with recording_stops(workspace):
        run = run_once(workspace)
    if not run.ok:
        raise typer.Exit(1)
