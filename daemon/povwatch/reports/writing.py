"""Writes `out/`."""

from importlib import import_module
from pkgutil import iter_modules

from povwatch.files import write_atomically
from povwatch.reports import county
from povwatch.reports.rendering import Renderer
from povwatch.run import Run


def write_county_pages(run: Run) -> None:
    render = Renderer(run.settings)
    for page in iter_modules(county.__path__):
        values = import_module(f"{county.__name__}.{page.name}").context(run)
        html = render(f"{page.name}.html", **values)
        write_atomically(run.workspace.out / f"{page.name}.html", html)
