"""Runs the comparisons on the published database, and writes their page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from importlib import import_module
from pathlib import Path

from povwatch.database import Database
from povwatch.errors import PovwatchError, Skipped
from povwatch.evaluate.comparison import Effort, Table
from povwatch.failures import contained
from povwatch.files import private_folder, write_atomically
from povwatch.reports.rendering import Renderer
from povwatch.run import Run
from povwatch.settings import load_settings
from povwatch.staging.evaluation import columns_of
from povwatch.staging.expressions import validate_expressions
from povwatch.staging.scopes import published_fields
from povwatch.workspace import Workspace


@dataclass(frozen=True)
class Section:
    name: str
    tables: Sequence[Table] = ()
    reason: str = ""
    failed: bool = False


def evaluate(workspace: Workspace, names: Sequence[str], effort: Effort) -> tuple[Run, Path]:
    """Takes no lock, so the daemon runs on meanwhile."""
    settings = load_settings(workspace.settings_file)
    validate_expressions(settings)
    if not workspace.published.exists():
        raise PovwatchError("core.nothing_published", path=workspace.published)
    with Database() as db:
        # Not `open_published`, which locks the options that the settings' SQL is run under.
        db.attach(workspace.published, "povwatch", "read_only")
        db.execute("use povwatch; set enable_external_access = false")
        run = Run(workspace, settings, db, date.today())
        _check_settings(run)
        sections = [_compare(run, name, effort) for name in names]
    path = private_folder(workspace.out) / "evaluation.html"
    html = Renderer(settings)("evaluation.html", sections=sections, today=run.today)
    write_atomically(path, html)
    return run, path


def _check_settings(run: Run) -> None:
    db, settings = run.db, run.settings
    features = [row["feature"] for row in db.query("from features order by position")]
    missing = set(published_fields(settings)) - set(columns_of(db, "households"))
    if features and (features != list(settings.features) or missing):
        raise PovwatchError("evaluate.stale", path=run.workspace.published)


def _compare(run: Run, name: str, effort: Effort) -> Section:
    try:
        with contained(run, f"evaluate-{name}"):
            return Section(name, import_module(f"povwatch.evaluate.{name}").compare(run, effort))
    except Skipped as skipped:
        return Section(name, reason=skipped.render(run.say))
    return Section(name, reason=run.problems[-1].message, failed=True)
