"""Writes the pages at the top of `out/`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from povwatch.files import write_atomically
from povwatch.reports.rendering import Renderer
from povwatch.run import Run

COUNTY_PAGES = ("pathways", "models", "quality")


def write_county_pages(run: Run) -> None:
    for name in COUNTY_PAGES:
        (run.workspace.out / f"{name}.html").unlink(missing_ok=True)
    for name in COUNTY_PAGES:
        write_page(run, name, import_module(f"povwatch.reports.county.{name}").context)


def write_page(run: Run, name: str, context: Callable[[Run], dict[str, Any]]) -> None:
    """A page that cannot be made says so, rather than leaving yesterday's to pass for today's."""
    render, path = Renderer(run.settings), run.workspace.out / f"{name}.html"
    try:
        html = render(f"{name}.html", **context(run))
    except Exception:
        write_atomically(path, render("failed.html", today=run.today))
        raise
    write_atomically(path, html)
