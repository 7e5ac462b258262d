"""The model page: a part for each model."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from markupsafe import Markup

from povwatch.reports import model
from povwatch.reports.rendering import Renderer
from povwatch.run import Run


def context(run: Run) -> dict[str, Any]:
    render = Renderer(run.settings)
    parts = []
    for name in ("forecast", "classifier", "distance"):
        if name in {part.name for part in iter_modules(model.__path__)}:
            values = import_module(f"{model.__name__}.{name}").context(run)
            parts.append(Markup(render(f"model/{name}.html", **values)))
    return {"parts": parts}
