from pathlib import Path
from typing import Annotated, Literal

import typer

from povwatch.workspace import Workspace


def command(
    sql: Annotated[str, typer.Argument(help="The query. docs/schema.md lists the relations.")],
    form: Annotated[
        Literal["table", "csv", "json"], typer.Option("--format", help="How to print the result.")
    ] = "table",
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save it instead, as .csv, .json, .parquet or .xlsx."),
    ] = None,
) -> None:
    """Query the published database, read-only."""
    from povwatch.query import answer

    answer(Workspace.current(), sql, form, output)
