"""Keeps the classifier through a new wave that has nothing to teach it.

Earlier years' states, paths and types then hold still, and only the new wave is scored.
"""

import json

import numpy as np
import polars as pl

from povwatch.classifier.inputs import in_order
from povwatch.classifier.labels import Labels, class_of_state
from povwatch.classifier.stored import out_of_fold
from povwatch.classifier.validation import validate
from povwatch.methods import classifier
from povwatch.models import Model, ModelShelf
from povwatch.run import Run

MOST_GAIN = 0.02  # Of the log loss on the new wave.
_TRIAL_ROWS = 40_000


def carried_over(run: Run, shelf: ModelShelf, labels: Labels, features: list[str]) -> Model | None:
    """The stored classifier, validated on the new wave; None if it should be fitted again."""
    first_new, stored = shelf.overtaken_in(), shelf.previous()
    if first_new is None or stored is None:
        return None
    if stored["about"]["features"] != features or not _had_its_fill(run, stored["about"]):
        return None
    db, classes = run.db, class_of_state(labels.classes)
    db.register("state_classes", pl.DataFrame({"state": list(classes), "label": classes.values()}))
    db.set(first_new=first_new, rows=_TRIAL_ROWS)
    db.view("trajectories/drawn_rows")
    db.temp("trajectories/trial_rows")
    keys = db.query_frame("select label, fold, year from trial_rows order by position")
    label, folds, years = (column.to_numpy() for column in keys)
    if len(np.unique(label)) < 2 or len(np.unique(folds)) < run.settings.states.folds:
        return None
    rows = in_order(db, "trial_rows", features)
    models = [classifier.from_bytes(model) for model in stored["models"]]
    predicted = out_of_fold(models, rows, folds, len(labels.classes))
    if classifier.room_to_improve(rows, label, predicted, held_out=folds == 0) > MOST_GAIN:
        return None
    last = years == years.max()
    by_time = validate(labels.classes, label[last], predicted[last], year=int(years.max()))
    validation = {
        relation: [row for row in kept if row["validation"] != "time"] + by_time[relation]
        for relation, kept in stored["validation"].items()
    }
    return stored | {"validation": validation}


def _had_its_fill(run: Run, about: Model) -> bool:
    """Whether it learned from as many rows as it may."""
    most, folds = json.loads(about["settings"])["training_rows"], run.settings.states.folds
    return most is not None and about["labelled_rows"] * (folds - 1) / folds >= most
