import json
from typing import Annotated

import typer

from povwatch.workspace import Workspace


def command(
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    from povwatch.language import language_of
    from povwatch.messages import Translator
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
