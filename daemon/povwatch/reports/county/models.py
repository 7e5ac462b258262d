"""The model page: a part for each model."""

from typing import Any

from markupsafe import Markup

from povwatch.reports.model import classifier, distance, forecast
from povwatch.reports.rendering import Renderer
from povwatch.run import Run


def context(run: Run) -> dict[str, Any]:
    render = Renderer(run.settings)
    parts = {"forecast": forecast, "classifier": classifier, "distance": distance}
    return {
        "parts": [
            Markup(render(f"model/{name}.html", **part.context(run)))
            for name, part in parts.items()
        ]
    }
