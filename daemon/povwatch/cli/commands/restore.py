from pathlib import Path

from povwatch.workspace import Workspace


def command(file: Path) -> None:
    from povwatch.backup.restoring import restore
    from povwatch.language import language_of
    from povwatch.messages import Translator

    workspace = Workspace.current()
    set_aside = restore(workspace, file)
    say = Translator(language_of(workspace.settings_file))
    print(say("backup.restored", path=workspace.root))
    if set_aside:
        print(say("backup.set_aside", path=set_aside))
