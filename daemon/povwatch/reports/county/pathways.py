"""The pathways page: states, paths, and the types of their steps."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, get_args

from povwatch.classifier.labels import STATES
from povwatch.database import Row
from povwatch.reports import sankey
from povwatch.reports.maps import AreaMap
from povwatch.run import Run
from povwatch.settings.pathways import Kind

_SANKEY_STEPS = 4
_LISTED_PATHS, _MAPPED_PATHS, _OUTCOME_PATHS = 8, 3, 4


def context(run: Run) -> dict[str, Any]:
    db = run.db
    reasons = {row["stage"]: row["reason"] for row in db.query("from stages")}
    (summary,) = db.rows("reports/pathway_summary")
    if not summary["households"]:
        return {"summary": None, "reason": reasons.get("states") or reasons.get("pathways")}
    paths = db.rows("reports/common_paths", most=_LISTED_PATHS)
    names = [row["path"] for row in paths]
    area_map = AreaMap(run)
    db.set(
        level="village" if area_map.shows_villages or summary["townships"] == 1 else "township",
        paths=names[:_MAPPED_PATHS],
        smallest_group=run.settings.reports.smallest_group,
    )
    areas = _grouped(db.rows("reports/pathway_areas"), "code")
    maps = {code: area_map.shade(rows) for code, rows in areas.items() if len(rows) > 1}
    openings = db.rows("reports/path_openings", steps=_SANKEY_STEPS)
    years = db.rows("reports/state_shares")
    types = db.query("from pathway_types order by cluster")
    return {
        "summary": summary,
        "reason": reasons.get("classifier"),
        "note": db.value("select note from state_classifier"),
        "states": STATES,
        "trend": [
            {
                "name": run.say(f"states.{state}"),
                "points": [(row["year"], row[state]) for row in years],
            }
            for state in STATES[::-1]
        ],
        "transitions": _grouped(db.rows("reports/latest_transitions"), "from_state"),
        "paths": paths,
        "sankey": sankey.layout([(row["steps"], row["households"]) for row in openings]),
        "typed_paths": db.rows("reports/common_typed_paths", most=_LISTED_PATHS),
        "outcome_paths": names[:_OUTCOME_PATHS],
        "outcomes": _grouped(db.query("from initial_type_outcomes"), "code"),
        "bridges": db.rows("reports/main_bridges"),
        "maps": maps,
        "importance": _grouped(
            db.query("from state_importance where rank <= 10 order by rank"), "state"
        ),
        "type_names": {row["code"]: row["name"] for row in types},
        "kinds": _kinds(run, _grouped(types, "kind")),
    }


def _kinds(run: Run, types: dict[str, list[Row]]) -> dict[str, Row]:
    fits = {row["kind"]: row for row in run.db.query("from typologies")}
    trials = _grouped(run.db.query("from typology_trials order by k"), "kind")
    heat = _grouped(run.db.rows("reports/medoid_heatmap"), "kind")
    return {
        kind: fits[kind]
        | {
            "members": types[kind],
            "heatmap": _grouped(heat.get(kind, []), "dimension"),
            "silhouettes": [(row["k"], row["silhouette"]) for row in trials[kind]],
            "costs": [(row["k"], row["cost"]) for row in trials[kind]],
        }
        for kind in get_args(Kind)
        if kind in types
    }


def _grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return dict(groups)
