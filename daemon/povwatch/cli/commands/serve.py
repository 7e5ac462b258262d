import os
from typing import Annotated

import typer

from povwatch.logs import LOG_FORMAT_VARIABLE, configure_logs
from povwatch.workspace import Workspace


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Log one JSON object a line.")] = False,
) -> None:
    """Run now, and then on the schedule, until SIGTERM or Ctrl-C."""
    from povwatch.serve.daemon import serve

    if as_json:
        os.environ[LOG_FORMAT_VARIABLE] = "json"
    configure_logs(routine=True)
    raise typer.Exit(serve(Workspace.current()))
