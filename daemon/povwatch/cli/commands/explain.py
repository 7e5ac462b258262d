from povwatch.workspace import Workspace


def command(household: str) -> None:
    from povwatch.reports.story import story

    print(story(Workspace.current(), household.strip()), end="")
