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

from povwatch.cli import commands
from povwatch.logs import configure_logs
from povwatch.process import prepare_process
from povwatch.workspace import WORKSPACE_VARIABLE, Workspace


def build_app() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )

    @app.callback()
    def povwatch(
        workspace: Annotated[
            Path | None,
            typer.Option(
                metavar="DIR",
                envvar=WORKSPACE_VARIABLE,
                help="The folder to work in, given before or after the command. Default: this one.",
            ),
        ] = None,
    ) -> None:
        """Early warning of return to poverty, from household monitoring extracts."""

    for verb in iter_modules(commands.__path__):
        app.command(verb.name)(import_module(f"{commands.__name__}.{verb.name}").command)
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_process()
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    configure_logs()
    try:
        build_app()(_take_workspace(arguments), prog_name="povwatch")
    except SystemExit as ending:
        return int(ending.code or 0)
    except Exception as error:
        return _explain(error)
    return 0


def _take_workspace(arguments: Sequence[str] | None) -> list[str]:
    """Moves `--workspace`, wherever it stands, to the environment, which children inherit."""
    parser = argparse.ArgumentParser("povwatch", add_help=False, allow_abbrev=False)
    parser.add_argument("--workspace")
    taken, rest = parser.parse_known_args(arguments)
    if taken.workspace:
        os.environ[WORKSPACE_VARIABLE] = taken.workspace
    return rest


def _explain(error: Exception) -> int:
    from povwatch.errors import PovwatchError
    from povwatch.messages import Translator
    from povwatch.settings import language_of
    from povwatch.status.faults import machine_fault

    workspace = Workspace.current()
    fault = machine_fault(error, workspace) or PovwatchError(
        "core.stopped", error=type(error).__name__, detail=error
    )
    try:
        language = language_of(workspace.settings_file)
    except OSError:
        language = "en"
    print(fault.render(Translator(language)), file=sys.stderr)
    return fault.exit_status
