from typing import Annotated

import typer

from povwatch.workspace import Workspace


def command(
    township: Annotated[str | None, typer.Argument()] = None,
) -> None:
    from povwatch.mail.actions import release
    from povwatch.pipeline import do_what_is_due, locked_run

    with locked_run(Workspace.current()) as run:
        freed = release(run, township)
        print(run.say("mail.release.done" if freed else "mail.release.nothing", count=freed))
        if freed:
            do_what_is_due(run)
    if not run.ok:
        raise typer.Exit(1)
