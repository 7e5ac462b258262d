import typer

from povwatch.workspace import Workspace


def command(
    extract: str,
) -> None:
    from povwatch.intake.withdraw import withdraw
    from povwatch.pipeline import do_what_is_due, locked_run

    with locked_run(Workspace.current()) as run:
        print(run.say("intake.withdraw.done", **withdraw(run, extract)))
        do_what_is_due(run)
    if not run.ok:
        raise typer.Exit(1)
