from pathlib import Path

from povwatch.workspace import Workspace


def command(file: Path) -> None:
    from povwatch.backup.saving import back_up
    from povwatch.language import language_of
    from povwatch.messages import Translator

    workspace = Workspace.current()
    say = Translator(language_of(workspace.settings_file))
    saved, growing = back_up(workspace, file)
    for name in growing:
        print(say("backup.growing", name=name))
    print(say("backup.saved", count=saved, path=file))
