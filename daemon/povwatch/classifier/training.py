"""Fits the classifier when it is due, and publishes how good it is."""

import json
from dataclasses import asdict, replace
from itertools import compress

import numpy as np
from xgboost import Booster

from povwatch.classifier.blanks import count_blanks, is_telltale
from povwatch.classifier.carrying import carried_over
from povwatch.classifier.inputs import Sample, chosen_features, draw_sample
from povwatch.classifier.labels import Labels, learnable_labels, rule_inputs
from povwatch.classifier.records import fill_records
from povwatch.classifier.stored import out_of_fold
from povwatch.classifier.validation import Relations, validate
from povwatch.digests import digest
from povwatch.errors import PovwatchError, Skipped
from povwatch.methods import classifier
from povwatch.methods.arrays import Flags, Floats
from povwatch.methods.classifier import Boosting
from povwatch.models import Model, ModelShelf
from povwatch.run import Run
from povwatch.settings.states import StateSettings

_TIME_SPLIT_SHARE = 0.5  # Of `training_rows`, for the model that only tests the split by time.


def boosting(settings: StateSettings) -> Boosting:
    overrides = settings.boosting.model_dump(exclude_none=True)
    return replace(classifier.PRESETS[settings.preset], device=settings.device, **overrides)


def update_classifier(run: Run) -> None:
    settings = run.settings
    features = chosen_features(run)
    labels = learnable_labels(run)
    recipe = [settings.states, settings.deprivations, settings.measure.k]
    shelf = ModelShelf(run, "classifier", [*recipe, labels.source, labels.classes])
    run.db.run("trajectories/household_draw")
    stored = shelf.outlasting()
    model = carried_over(run, stored, labels) if stored else None
    if model is None:
        model = _fit(run, labels, features)
        shelf.save(model)
    elif model is not stored:
        shelf.amend(model)
    _publish(run, model, labels)


def _publish(run: Run, model: Model, labels: Labels) -> None:
    given_away = rule_inputs(run, labels, model["about"]["features"])
    names = run.say("states.comma").join(map(run.settings.label, given_away))
    note = run.say("states.learns_rule", features=names) if given_away else None
    later = model["later_waves"]
    by_time = later[-1]["validation"] if later else model["by_time"]
    relations: Relations = {"state_classifier": [model["about"]]}
    relations |= {
        name: rows + by_time.get(name, []) for name, rows in model["by_household"].items()
    }
    if adjustments := [wave["adjustment"] for wave in later if wave["adjustment"]]:
        relations["state_adjustments"] = adjustments
    for relation, rows in relations.items():
        noted = {"note": note} if relation in ("state_classifier", "state_scores") else {}
        fill_records(run.db, relation, [row | noted for row in rows])


def train(sample: Sample, allowed: Flags, classes: int, how: Boosting) -> Booster:
    used = allowed & (sample.weights > 0)
    rows, labels, watched = sample.rows[used], sample.labels[used], sample.watched[used]
    return classifier.fit(rows, labels, watched, classes, how, sample.weights[used])


def _usable_sample(run: Run, labels: Labels, chosen: list[str]) -> tuple[Sample, list[str], Floats]:
    """Without the telltale features. Also the names of the rest, and the blanks of all."""
    sample = draw_sample(run, labels, chosen, boosting(run.settings.states).training_rows)
    blanks = count_blanks(sample.rows, sample.labels, labels.rows / np.bincount(sample.labels))
    usable = ~is_telltale(blanks)
    if not usable.any():
        raise Skipped("states.no_features")
    return replace(sample, rows=sample.rows[:, usable]), list(compress(chosen, usable)), blanks


def _fit(run: Run, labels: Labels, chosen: list[str]) -> Model:
    sample, features, blanks = _usable_sample(run, labels, chosen)
    how = boosting(run.settings.states)
    if how.device != "cpu" and not classifier.can_train_on(how.device):
        raise PovwatchError("states.no_device", device=how.device)
    classes, tested = len(labels.classes), sample.tested
    folds = range(run.settings.states.folds)
    models = [train(sample, sample.folds != fold, classes, how) for fold in folds]
    predicted = out_of_fold(models, sample.rows[tested], sample.folds[tested], classes)
    stored = [classifier.to_bytes(model) for model in models]
    about = {
        "model_id": digest(stored, features, labels.classes),
        "label_source": labels.source,
        "classes": labels.classes,
        "features": features,
        "left_out": [name for name in chosen if name not in features],
        "labelled_rows": sum(labels.rows),
        "training_rows": int(np.count_nonzero(sample.weights[sample.folds != 0])),
        "rounds": models[0].num_boosted_rounds(),
        "settings": json.dumps(asdict(how)),
    }
    return {
        "about": about,
        "models": stored,
        "by_household": validate(labels.classes, sample.labels[tested], predicted, year=None),
        "by_time": _validation_by_time(sample, labels.classes, how),
        "blanks": blanks,
        "last_year": run.db.value("select max(year) from lines"),
        "later_waves": [],
    }


def _validation_by_time(sample: Sample, classes: list[str], how: Boosting) -> Relations:
    last = int(sample.years.max())
    earlier, tested = sample.years < last, (sample.years == last) & sample.tested
    if how.training_rows:
        earlier &= _thinned(sample.weights * earlier > 0, _TIME_SPLIT_SHARE * how.training_rows)
    if any(len(np.unique(sample.labels[part])) < 2 for part in (earlier, tested)):
        return {}
    predicted = classifier.probabilities(
        train(sample, earlier, len(classes), how), sample.rows[tested]
    )
    return validate(classes, sample.labels[tested], predicted, year=last)


def _thinned(kept: Flags, most: float) -> Flags:
    return np.asarray(kept & (np.random.default_rng(0).random(len(kept)) * kept.sum() < most))
