from pathlib import Path
from typing import Annotated

import typer

from povwatch.workspace import Workspace


def command(file: Annotated[Path, typer.Argument(help="An archive made by `backup`.")]) -> None:
    """Put a backup in the workspace. Whatever it replaces is set aside, not deleted."""
    from povwatch.backup.restoring import restore
    from povwatch.messages import Translator
    from povwatch.settings import language_of

    workspace = Workspace.current()
    set_aside = restore(workspace, file)
    say = Translator(language_of(workspace.settings_file))
    print(say("backup.restored", path=workspace.root))
    if set_aside:
        print(say("backup.set_aside", path=set_aside))
