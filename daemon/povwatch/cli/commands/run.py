import sys

import typer

from povwatch.workspace import Workspace


def command() -> None:
    from povwatch.pipeline import run_once
    from povwatch.status import recording_stops

    workspace = Workspace.current()
    with recording_stops(workspace):
        run = run_once(workspace)
    if sys.stderr.isatty():
        # A terminal is spared the routine log, and would otherwise be told nothing.
        for line in run.details.get("received", []):
            typer.echo(line)
        if (overview := workspace.out / "index.html").exists():
            typer.echo(run.say("core.reports_at", path=overview))
    if not run.ok:
        raise typer.Exit(1)
