from enum import StrEnum
from typing import Annotated

import typer

from povwatch.process import allow_scikit_learn
from povwatch.workspace import Workspace


class Comparison(StrEnum):
    """The modules of `povwatch.evaluate`, in the page's order."""

    FORECASTERS = "forecasters"
    CLASSIFIERS = "classifiers"
    DISTANCES = "distances"


def command(
    only: list[Comparison] | None = None,
    households: Annotated[int, typer.Option(min=200, metavar="N")] = 5_000,
    repeats: Annotated[int | None, typer.Option(min=1, metavar="N")] = None,
) -> None:
    allow_scikit_learn()
    from povwatch.evaluate.comparison import Effort
    from povwatch.evaluate.page import evaluate

    names = [name.value for name in Comparison if not only or name in only]
    run, path = evaluate(Workspace.current(), names, Effort(households, repeats))
    print(run.say("evaluate.written", path=path))
    if not run.ok:
        raise typer.Exit(1)
