import os
from typing import Annotated

import typer

from povwatch.logs import LOG_FORMAT_VARIABLE, configure_logs
from povwatch.workspace import Workspace


def command(
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    from povwatch.serve.daemon import serve

    if as_json:
        os.environ[LOG_FORMAT_VARIABLE] = "json"
    configure_logs(routine=True)
    raise typer.Exit(serve(Workspace.current()))
