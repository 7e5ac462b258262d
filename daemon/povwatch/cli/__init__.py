"""The command line: a module per verb in `commands/`, and what they all share."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Annotated

import typer
from typer.core import TyperArgument, TyperGroup, TyperOption

from povwatch.cli import commands
from povwatch.language import language_of
from povwatch.logs import configure_logs
from povwatch.messages import Translator
from povwatch.process import prepare_process
from povwatch.workspace import WORKSPACE_VARIABLE, Workspace


def build_app(say: Translator) -> TyperGroup:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )

    @app.callback()
    def povwatch(
        workspace: Annotated[
            Path | None, typer.Option(metavar="DIR", envvar=WORKSPACE_VARIABLE)
        ] = None,
    ) -> None:
        pass

    for verb in iter_modules(commands.__path__):
        app.command(verb.name)(import_module(f"{commands.__name__}.{verb.name}").command)
    group = typer.main.get_group(app)
    for name, command in {"povwatch": group, **group.commands}.items():
        command.help = command.short_help = say(f"help.{name}.about")
        for parameter in command.params:
            assert isinstance(parameter, TyperArgument | TyperOption)
            parameter.help = say(f"help.{name}.{parameter.name}")
    return group


def main() -> int:
    prepare_process()
    return dispatch(sys.argv[1:])


def dispatch(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    configure_logs()
    try:
        rest = _take_workspace(arguments)
        build_app(_translator())(rest, prog_name="povwatch")
    except SystemExit as ending:
        return int(ending.code or 0)
    except Exception as error:
        return _explain(error)
    return 0


def _take_workspace(arguments: Sequence[str]) -> list[str]:
    """Moves `--workspace`, wherever it stands, to the environment, which children inherit."""
    parser = argparse.ArgumentParser("povwatch", add_help=False, allow_abbrev=False)
    parser.add_argument("--workspace")
    taken, rest = parser.parse_known_args(arguments)
    if taken.workspace:
        os.environ[WORKSPACE_VARIABLE] = taken.workspace
    return rest


def _translator() -> Translator:
    try:
        return Translator(language_of(Workspace.current().settings_file))
    except OSError:
        return Translator("en")


def _explain(error: Exception) -> int:
    from povwatch.errors import PovwatchError
    from povwatch.status.faults import machine_fault

    fault = machine_fault(error, Workspace.current()) or PovwatchError(
        "core.stopped", error=type(error).__name__, detail=error
    )
    print(fault.render(_translator()), file=sys.stderr)
    return fault.exit_status
