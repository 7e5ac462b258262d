from enum import StrEnum
from typing import Annotated

import typer

from povwatch.workspace import Workspace


class Action(StrEnum):
    LIST = "list"
    PREVIEW = "preview"
    TEST = "test"
    RETRY = "retry"


def command(
    action: Annotated[Action, typer.Argument()] = Action.LIST,
    address: Annotated[str | None, typer.Argument()] = None,
) -> None:
    from povwatch.mail import actions
    from povwatch.messages import Translator
    from povwatch.pipeline import do_what_is_due, locked_run
    from povwatch.settings import load_settings

    workspace = Workspace.current()
    settings = load_settings(workspace.settings_file)
    say = Translator(settings.language)
    actions.mail_settings(settings)
    if action == Action.TEST:
        recipients = actions.send_test(workspace, settings, address)
        print(say("mail.test.done", recipients=", ".join(recipients)))
        return
    if address:
        raise typer.BadParameter(say("mail.address_unused"))
    with locked_run(workspace) as run:
        if action == Action.PREVIEW:
            folder = workspace.root / actions.PREVIEW_FOLDER
            print(say("mail.preview.done", count=len(actions.preview(run)), path=folder))
        elif action == Action.RETRY:
            print(say("mail.retry", count=actions.retry(run)))
            do_what_is_due(run)
        else:
            print("\n".join(actions.history(run)) or say("mail.empty"))
    if not run.ok:
        raise typer.Exit(1)
