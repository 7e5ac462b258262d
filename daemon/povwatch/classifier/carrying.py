"""Keeps the classifier through later waves, and adjusts it to any wave that it fits badly.

Earlier years' states and explanations then hold still, and only the new wave is scored.
"""

import json
from dataclasses import dataclass

import numpy as np
import polars as pl
from xgboost import Booster

from povwatch.classifier.inputs import in_order
from povwatch.classifier.labels import Labels, class_of_state
from povwatch.classifier.stored import out_of_fold, restored
from povwatch.classifier.validation import validate
from povwatch.digests import digest
from povwatch.methods import classifier
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.models import Model
from povwatch.row_samples import sample_rows, still_stands
from povwatch.run import Run

LEAST_GAIN = 0.02  # Of the log loss on the wave.
# A model that has learned a rule has next to no loss, and any share of that is nothing.
_LEAST_LOSS = 0.03
_MOST_BLANKS = 0.01
_TRIAL_ROWS = 40_000
_ROWS_COMPARED = 10_000


@dataclass(frozen=True)
class _Trial:
    """A random sample of one wave's labelled rows."""

    rows: Floats
    labels: Integers
    folds: Integers
    watched: Flags
    classes: int

    def predicted(self, models: list[Booster]) -> Floats:
        return out_of_fold(models, self.rows, self.folds, self.classes)

    def loss(self, models: list[Booster]) -> float:
        return classifier.log_loss(self.labels, self.predicted(models))

    def adjusted(self, model: Booster, fold: int) -> Booster:
        used, how = self.folds != fold, classifier.ADJUSTING
        rows, labels, watched = self.rows[used], self.labels[used], self.watched[used]
        return classifier.fit(rows, labels, watched, self.classes, how, start=model)


def may_outlast(run: Run, stored: Model, features: list[str]) -> bool:
    """Whether it sees these features, and learned from as many rows as it may."""
    about, folds = stored["about"], run.settings.states.folds
    most = json.loads(about["settings"])["training_rows"]
    had_its_fill = most is not None and about["labelled_rows"] * (folds - 1) / folds >= most
    return bool(had_its_fill and about["features"] == features)


def carried_over(run: Run, stored: Model, labels: Labels) -> Model | None:
    """The stored classifier, tried on each later wave that is new or has changed by a tenth.

    None if it should be fitted again.
    """
    tried = {wave["year"]: wave for wave in stored["later_waves"]}
    years = run.db.query("select year from lines where year > ?", [stored["last_year"]])
    due = [
        year
        for year in (row["year"] for row in years)
        if year not in tried or not still_stands(run.db, tried[year]["rows"])
    ]
    for year in due:
        if not (wave := _try_wave(run, stored, labels, year, tried.get(year))):
            return None
        tried[year] = wave
    return stored | {"later_waves": [tried[year] for year in sorted(tried)]} if due else stored


def _try_wave(
    run: Run, stored: Model, labels: Labels, year: int, last: Model | None
) -> Model | None:
    trial = _draw_trial(run, labels, stored["about"]["features"], year)
    if trial is None:
        return None
    plain = restored(stored["models"])
    adjusted = [trial.adjusted(model, fold) for fold, model in enumerate(plain)]
    predicted = trial.predicted(plain)
    plain_loss = classifier.log_loss(trial.labels, predicted)
    # What is in use stands unless another does clearly better, so that lists hold still.
    chosen, loss = plain, plain_loss
    if last and last["adjustment"]:
        chosen = restored(last["models"])
        loss = trial.loss(chosen)
    for rival, rival_loss in ((plain, plain_loss), (adjusted, trial.loss(adjusted))):
        if loss - rival_loss > LEAST_GAIN * max(loss, _LEAST_LOSS):
            chosen, loss = rival, rival_loss
    wave = {
        "year": year,
        "rows": sample_rows(run.db, [year], _ROWS_COMPARED),
        "validation": validate(labels.classes, trial.labels, predicted, year),
    }
    if chosen is plain:
        return wave | {"adjustment": None}
    if not _stands_for_all(run, labels, year):
        return None
    models = [classifier.to_bytes(model) for model in chosen]
    adjustment = {
        "year": year,
        "model_id": digest(models),
        "rounds": chosen[0].num_boosted_rounds() - plain[0].num_boosted_rounds(),
        "rows": len(trial.labels),
        "loss_before": plain_loss,
        "loss_after": loss,
    }
    return wave | {"adjustment": adjustment, "models": models}


def _draw_trial(run: Run, labels: Labels, features: list[str], year: int) -> _Trial | None:
    """None if the wave has too few states or households to try a model on."""
    db, classes = run.db, class_of_state(labels.classes)
    db.register("state_classes", pl.DataFrame({"state": list(classes), "label": classes.values()}))
    db.set(tried_year=year, rows=_TRIAL_ROWS)
    db.view("trajectories/drawn_rows")
    db.temp("trajectories/trial_rows")
    keys = db.query_frame("select label, fold, watched from trial_rows order by position")
    label, folds, watched = (column.to_numpy() for column in keys)
    if len(np.unique(label)) < 2 or len(np.unique(folds[~watched])) < run.settings.states.folds:
        return None
    return _Trial(in_order(db, "trial_rows", features), label, folds, watched, len(labels.classes))


def _stands_for_all(run: Run, labels: Labels, year: int) -> bool:
    """A wave that records only some households, such as the poor, would teach that all are so."""
    blanks = run.db.value(
        "select avg((recorded_state is null)::int) from known_states where year = ?", [year]
    )
    return labels.source == "rule" or bool(blanks <= _MOST_BLANKS)
