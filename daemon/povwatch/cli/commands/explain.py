from typing import Annotated

import typer

from povwatch.workspace import Workspace


def command(household: Annotated[str, typer.Argument(help="The household's number.")]) -> None:
    """Tell one household's story, and why it is or is not on the visit list."""
    from povwatch.reports.story import story

    print(story(Workspace.current(), household.strip()), end="")
