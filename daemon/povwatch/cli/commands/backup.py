from pathlib import Path
from typing import Annotated

import typer

from povwatch.workspace import Workspace


def command(file: Annotated[Path, typer.Argument(help="The zip archive to write.")]) -> None:
    """Write one consistent archive of the workspace. It holds personal data."""
    from povwatch.backup.saving import back_up
    from povwatch.messages import Translator
    from povwatch.settings import language_of

    workspace = Workspace.current()
    say = Translator(language_of(workspace.settings_file))
    saved, growing = back_up(workspace, file)
    for name in growing:
        print(say("backup.growing", name=name))
    print(say("backup.saved", count=saved, path=file))
