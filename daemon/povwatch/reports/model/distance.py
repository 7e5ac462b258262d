"""The model page's part on the Mahalanobis-Taguchi system."""

from typing import Any

from povwatch.run import Run


def context(run: Run) -> dict[str, Any]:
    db = run.db
    details = {
        "histogram": db.rows("reports/distance_histogram"),
        "gains": db.query("from mmd_gains order by gain desc nulls last, feature"),
        "roc": db.query("from mmd_roc order by false_positive_rate, true_positive_rate"),
        "scores": db.query("from mmd_scores"),
    }
    spaces = []
    for space in db.rows("reports/distance_spaces"):
        own = {
            name: [row for row in rows if row["space"] == space["space"]]
            for name, rows in details.items()
        }
        distributions = [
            {
                "name": run.say(f"mmts.page.{name}"),
                "points": [
                    (row["distance"], row["share"])
                    for row in own["histogram"]
                    if row["is_reference"] == is_reference
                ],
            }
            for name, is_reference in (("abnormal", False), ("reference", True))
        ]
        spaces.append(
            space
            | {
                "distributions": distributions,
                "gains": own["gains"],
                "roc": [(r["false_positive_rate"], r["true_positive_rate"]) for r in own["roc"]],
                "scores": {row["metric"]: row["value"] for row in own["scores"]},
            }
        )
    return {"spaces": spaces, "reason": db.value("select reason from stages where stage = 'mmts'")}
