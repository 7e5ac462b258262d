from pathlib import Path
from typing import Annotated

import typer

from povwatch.messages import Language
from povwatch.workspace import WORKSPACE_VARIABLE, Workspace


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", envvar=WORKSPACE_VARIABLE)] = Path(
        "povwatch-demo"
    ),
    households: Annotated[int, typer.Option(min=20, max=2_000_000, metavar="N")] = 2000,
    language: Language = "en",
) -> None:
    from povwatch.cli.speaking import errors_in
    from povwatch.demo.workspace import make_demo
    from povwatch.messages import Translator
    from povwatch.pipeline import run_once

    say, workspace = Translator(language), Workspace(folder)
    with errors_in(say):
        make_demo(workspace, households, language=language)
        run = run_once(workspace)
    typer.echo(say("setup.demo_done", folder=folder, reports=workspace.out / "index.html"))
    if not run.ok:
        raise typer.Exit(1)
