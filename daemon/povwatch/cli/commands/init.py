import sys
from pathlib import Path
from typing import Annotated

import typer

from povwatch.messages import Language


def command(
    profile: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    sample: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", exists=True, dir_okay=False),
    ] = None,
    language: Language | None = None,
    year: Annotated[int | None, typer.Option(min=1900, max=2100)] = None,
    poverty_line: float | None = None,
    monitoring_line: float | None = None,
) -> None:
    from povwatch.cli.speaking import errors_in
    from povwatch.messages import Translator
    from povwatch.setup.answers import Answers, ask_what_is_open
    from povwatch.setup.starting import check_can_start, profile_settings, start_workspace
    from povwatch.workspace import Workspace

    with errors_in(Translator(language or "en")):
        shipped = profile_settings(profile)
    say, workspace = Translator(language or shipped.language), Workspace.current()
    answers = Answers(year, poverty_line, monitoring_line)
    with errors_in(say):
        check_can_start(workspace, shipped, sample, answers)
        if sys.stdin.isatty():
            answers = ask_what_is_open(answers, shipped.lines, say)
        typer.echo(start_workspace(workspace, shipped, sample, answers, say))
