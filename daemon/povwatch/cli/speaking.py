"""For the commands that come before a settings file, and so take their language from a flag."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from povwatch.errors import PovwatchError
from povwatch.messages import Translator


@contextmanager
def errors_in(say: Translator) -> Iterator[None]:
    try:
        yield
    except PovwatchError as error:
        typer.echo(error.render(say), err=True)
        raise typer.Exit(error.exit_status) from None
