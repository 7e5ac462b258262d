"""How well the state classifier does."""

from typing import Any

from povwatch.run import Run


def context(run: Run) -> dict[str, Any]:
    db, say = run.db, run.say
    about = next(iter(db.query("from state_classifier")), None)
    if about is None:
        return {
            "about": None,
            "reason": db.value("select reason from stages where stage = 'classifier'"),
        }
    classes = about["classes"]
    names = {state: say(f"states.{state}") for state in classes}
    if classes[1] == "stable":
        names[classes[0]] = say("states.model.not_stable")
    scores: dict[int | None, dict[str, float]] = {}
    for row in db.query("from state_scores order by year nulls first"):
        scores.setdefault(row["year"], {})[row["metric"]] = row["value"]
    confusion = db.query("from state_confusion where year is null")
    bins = db.query("from state_calibration where year is null order by predicted")
    curves = [
        {
            "name": name,
            "points": [
                (100 * row["predicted"], row["observed"]) for row in bins if row["state"] == state
            ],
        }
        # Best first, so that each state has the colour that it has on the pathways page.
        for state, name in reversed(names.items())
    ]
    return {
        "about": about,
        "left_out": [run.settings.label(name) for name in about["left_out"]],
        "adjustments": db.query("from state_adjustments order by year"),
        "names": names,
        "scores": scores,
        "confusion": {(row["state"], row["predicted"]): row["rows"] for row in confusion},
        "curves": [*curves, {"name": say("states.model.ideal"), "points": [(0, 0), (100, 1)]}],
    }
