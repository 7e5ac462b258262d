from pathlib import Path
from typing import Annotated, Literal

import typer

from povwatch.workspace import Workspace


def command(
    sql: str,
    form: Annotated[Literal["table", "csv", "json"], typer.Option("--format")] = "table",
    output: Annotated[Path | None, typer.Option(metavar="FILE")] = None,
) -> None:
    from povwatch.query import answer

    answer(Workspace.current(), sql, form, output)
