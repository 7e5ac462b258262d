import typer

from povwatch.workspace import Workspace


def command() -> None:
    """Do what is due, once: read the inbox, compute, publish, report and mail."""
    from povwatch.pipeline import run_once

    if not run_once(Workspace.current()).ok:
        raise typer.Exit(1)
