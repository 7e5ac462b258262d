"""The model page's part on the forecast."""

from typing import Any

from povwatch.run import Run

MODELS = ("default", "lowest_income", "highest_score")


def context(run: Run) -> dict[str, Any]:
    scores = {(s["model"], s["year"], s["metric"]): s for s in run.db.query("from forecast_scores")}
    origins = sorted({year for _, year, _ in scores if year is not None})
    models = [model for model in MODELS if (model, None, "auc") in scores]

    def by_origin(model: str, metric: str) -> list[tuple[int, float | None]]:
        return [(year, scores.get((model, year, metric), {}).get("value")) for year in origins]

    bins = run.db.query("from forecast_calibration order by position")
    misses = run.db.query("from forecast_misses where cases > 0 order by grouped_by, value")
    return {
        "basis": next(iter(run.db.query("from forecast_basis")), None),
        "reason": run.db.value("select reason from stages where stage = 'forecast'"),
        "scores": scores,
        "origins": origins,
        "models": models,
        "caught": [
            {"name": run.say(f"forecast.model.{model}"), "points": by_origin(model, "caught_10")}
            for model in models
        ],
        "calibration": [
            {
                "name": run.say(f"forecast.page.{name}"),
                "points": [(100 * row["probability"], row[height]) for row in bins],
            }
            for name, height in (("observed", "observed"), ("ideal", "probability"))
        ],
        "townships": run.db.rows("reports/forecast_townships"),
        "groups": [row for row in misses if row["grouped_by"] != "township"],
    }
