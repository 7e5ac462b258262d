from pathlib import Path
from typing import Annotated

import typer

from povwatch.workspace import Workspace


def command(
    file: Annotated[Path | None, typer.Argument()] = None,
) -> None:
    from povwatch.intake.names import readable
    from povwatch.intake.refusal import Refused
    from povwatch.intake.weights import weight_lines
    from povwatch.messages import Translator
    from povwatch.settings import load_settings
    from povwatch.staging.expressions import validate_expressions

    workspace = Workspace.current()
    settings = load_settings(workspace.settings_file)
    validate_expressions(settings)
    say = Translator(settings.language)
    counts = {key: len(getattr(settings, key)) for key in ("fields", "features", "deprivations")}
    print(say("intake.check.valid", **counts))
    if file is None:
        print(*weight_lines(settings), sep="\n")
        return
    from povwatch.intake.trial import trial_lines

    try:
        print(*trial_lines(file, workspace, settings), sep="\n")
    except Refused as refusal:
        typer.echo(refusal.explain(say, readable(file.name)), err=True)
        raise typer.Exit(1) from None
