"""Keeps the classifier through later waves, and adjusts it to any wave that it fits badly.

Earlier years' states and explanations then hold still, and only the new wave is scored.
"""

import json
from dataclasses import dataclass

import numpy as np
import polars as pl
from xgboost import Booster

from povwatch.classifier.blanks import count_blanks, is_telltale
from povwatch.classifier.inputs import chosen_features, in_order
from povwatch.classifier.labels import Labels, class_of_state
from povwatch.classifier.stored import out_of_fold, restored
from povwatch.classifier.validation import validate
from povwatch.digests import digest
from povwatch.methods import classifier
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.models import Model
from povwatch.row_samples import sample_rows, still_stands
from povwatch.run import Run

_LEAST_GAIN = 0.02  # Of the log loss on the wave.
# A model that has learned a rule has next to no loss, and any share of that is nothing.
_LEAST_LOSS = 0.03
_MOST_BLANKS = 0.01
_TRIAL_ROWS = 40_000
_ROWS_COMPARED = 10_000


@dataclass(frozen=True)
class _Tested:
    models: list[Booster]
    predicted: Floats
    losses: Floats


@dataclass(frozen=True)
class _Trial:
    """A random sample of one wave's labelled rows."""

    rows: Floats
    labels: Integers
    folds: Integers
    watched: Flags
    classes: int
    blanks: Floats  # Of the whole wave, and of the features left out too.

    def tested(self, models: list[Booster]) -> _Tested:
        predicted = out_of_fold(models, self.rows, self.folds, self.classes)
        return _Tested(models, predicted, classifier.log_losses(self.labels, predicted))

    def adjusted(self, models: list[Booster]) -> list[Booster]:
        def adjust(model: Booster, used: Flags) -> Booster:
            taught = self.rows[used], self.labels[used], self.watched[used]
            return classifier.fit(*taught, self.classes, classifier.ADJUSTING, start=model)

        return [adjust(model, self.folds != fold) for fold, model in enumerate(models)]


def carried_over(run: Run, stored: Model, labels: Labels) -> Model | None:
    """The stored classifier, tried on each later wave that is new or has changed by a tenth.

    None if it should be fitted again.
    """
    later = run.db.query("select year from lines where year > ?", [stored["last_year"]])
    years = sorted(row["year"] for row in later)
    tried = {wave["year"]: wave for wave in stored["later_waves"]}
    due = [
        year for year in years if year not in tried or not still_stands(run.db, tried[year]["rows"])
    ]
    if not due and years == list(tried):
        return stored
    if not _had_its_fill(run, stored["about"]):
        return None
    for year in due:
        if not (wave := _try_wave(run, stored, labels, year, tried.get(year))):
            return None
        tried[year] = wave
    waves = [tried[year] for year in years]
    telltale = is_telltale(stored["blanks"] + sum(wave["blanks"] for wave in waves))
    if (telltale != is_telltale(stored["blanks"])).any():
        return None
    return stored | {"later_waves": waves}


def _had_its_fill(run: Run, about: Model) -> bool:
    """Whether it learned from as many rows as it may."""
    most, folds = json.loads(about["settings"])["training_rows"], run.settings.states.folds
    return most is not None and about["labelled_rows"] * (folds - 1) / folds >= most


def _try_wave(
    run: Run, stored: Model, labels: Labels, year: int, last: Model | None
) -> Model | None:
    trial = _draw_trial(run, labels, ~is_telltale(stored["blanks"]), year)
    if trial is None:
        return None
    plain = trial.tested(restored(stored["models"]))
    # What is in use stands unless another does clearly better, so that lists hold still.
    chosen = trial.tested(restored(last["models"])) if last and last["adjustment"] else plain
    for rival in (plain, trial.tested(trial.adjusted(plain.models))):
        if _is_clearly_better(rival, chosen):
            chosen = rival
    wave = {
        "year": year,
        "rows": sample_rows(run.db, [year], _ROWS_COMPARED),
        "blanks": trial.blanks,
        "validation": validate(labels.classes, trial.labels, plain.predicted, year),
    }
    if chosen is plain:
        return wave | {"adjustment": None}
    if not _stands_for_all(run, labels, year):
        return None
    models = [classifier.to_bytes(model) for model in chosen.models]
    adjustment = {
        "year": year,
        "model_id": digest(models),
        "rounds": chosen.models[0].num_boosted_rounds() - plain.models[0].num_boosted_rounds(),
        "rows": len(trial.labels),
        "loss_before": float(plain.losses.mean()),
        "loss_after": float(chosen.losses.mean()),
    }
    return wave | {"adjustment": adjustment, "models": models}


def _is_clearly_better(rival: _Tested, chosen: _Tested) -> bool:
    gains = chosen.losses - rival.losses
    by_chance = 2 * gains.std() / np.sqrt(len(gains))
    worthwhile = _LEAST_GAIN * max(chosen.losses.mean(), _LEAST_LOSS)
    return bool(gains.mean() > max(worthwhile, by_chance))


def _draw_trial(run: Run, labels: Labels, usable: Flags, year: int) -> _Trial | None:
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
    rows = in_order(db, "trial_rows", chosen_features(run))
    stands_for = db.value("select any_value(wave_rows) from trial_rows") / len(rows)
    blanks = count_blanks(rows, label, np.full(len(labels.classes), stands_for))
    return _Trial(rows[:, usable], label, folds, watched, len(labels.classes), blanks)


def _stands_for_all(run: Run, labels: Labels, year: int) -> bool:
    """A wave that records only some households, such as the poor, would teach that all are so."""
    blanks = run.db.value(
        "select avg((recorded_state is null)::int) from known_states where year = ?", [year]
    )
    return labels.source == "rule" or bool(blanks <= _MOST_BLANKS)
