"""Publishes the types, and what each one means for its households."""

from typing import Any

import numpy as np
import polars as pl

from povwatch.classifier.records import fill_records
from povwatch.methods.influence import leading
from povwatch.models import Model
from povwatch.pathways.catalogue import Type, in_use
from povwatch.run import Run

_FEWEST_FOR_OUTLOOK = 10


def describe_types(run: Run, stored: Model, features: list[str]) -> None:
    db = run.db
    fill_records(db, "state_importance", stored["importance"])
    types: list[dict[str, Any]] = []
    for kind, found in stored["kinds"].items():
        current = in_use(found["types"])
        if not current:
            continue
        sought = sum(any(one["medoid"] or ()) for one in current) or 1
        quality = {name: found[name] for name in ("silhouette", "stability")}
        fill_records(db, "typologies", [{"kind": kind, "types": sought, **quality}])
        fill_records(db, "typology_trials", [{"kind": kind, **row} for row in found["trials"]])
        types += [
            {
                "kind": kind,
                "cluster": one["cluster"],
                "name": _name(run, one),
                "features": features,
                "alphas": one["medoid"],
                "leads": leading(np.array(one["medoid"])).tolist(),
            }
            for one in current
        ]
    db.register("medoids", pl.DataFrame(types))
    for relation in ("pathway_types", "type_influences", "type_routes"):
        db.fill(f"trajectories/{relation}")
    _publish_outlooks(run)


def _name(run: Run, one: Type) -> str:
    traits = [
        run.say(f"pathways.trait.{word}", feature=run.settings.label(feature))
        for feature, word in one["traits"]
    ]
    return run.say("pathways.semicolon").join(traits) or run.say("pathways.trait.none")


def _publish_outlooks(run: Run) -> None:
    outlooks = [
        route | {"text": run.say("pathways.outlook", **route)}
        for route in run.db.rows("trajectories/commonest_routes", fewest=_FEWEST_FOR_OUTLOOK)
    ]
    if outlooks:
        run.db.register("type_outlooks", pl.DataFrame(outlooks))
        run.db.fill("trajectories/household_outlook")
