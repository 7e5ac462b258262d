import json
from typing import Annotated

import typer

from povwatch.workspace import Workspace


def command(
    as_json: Annotated[bool, typer.Option("--json", help="One object, for monitors.")] = False,
) -> None:
    """Show the last run, files, skipped stages, mail, and whatever needs a person."""
    from povwatch.messages import Translator
    from povwatch.settings import language_of
    from povwatch.status.report import current_status, describe

    workspace = Workspace.current()
    say = Translator(language_of(workspace.settings_file))
    status = current_status(workspace, say)
    if as_json:
        print(json.dumps(status, ensure_ascii=False, indent=2))
    else:
        print("\n".join(describe(status, say)))
    if not status["ok"]:
        raise typer.Exit(1)
