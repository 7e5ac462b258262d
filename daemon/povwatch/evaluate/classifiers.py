"""The state classifier against the pathways paper's XGBoost, random forest and decision tree."""

import time
from collections.abc import Callable

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from povwatch.classifier.inputs import in_order
from povwatch.classifier.labels import class_of_state
from povwatch.classifier.training import boosting
from povwatch.errors import Skipped
from povwatch.evaluate.comparison import Cell, Column, Effort, Row, Table
from povwatch.methods import classifier
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.run import Run

_FOLDS = 5
Rival = Callable[[Floats, Integers, Flags, Floats], Floats]
"""From training rows, their labels and those watched for stopping, the test rows' probabilities."""


def compare(run: Run, effort: Effort) -> list[Table]:
    say, db = run.say, run.db
    about = next(iter(db.query("from state_classifier")), None)
    if about is None:
        raise Skipped("states.evaluate.no_classifier")
    classes = about["classes"]
    class_of = class_of_state(classes)
    db.set(households=effort.households, states=list(class_of), label_source=about["label_source"])
    db.temp("trajectories/compared_rows")
    keys = db.query_frame("from compared_rows order by position")
    rows = in_order(db, "compared_rows", about["features"])
    labels = keys["state"].replace_strict(class_of).to_numpy()
    household, years = keys["household"].to_numpy(), keys["year"].to_numpy()
    watched = household // _FOLDS % 8 == 0
    rivals = _rivals(run, len(classes))
    columns = [Column(say(f"states.metric.{name}"), "higher") for name in ("macro_auc", "macro_f1")]
    columns += [
        Column(say("states.metric.auc", state=say(f"states.{c}")), "higher") for c in classes
    ]
    columns += [
        Column(say("states.metric.brier"), "lower"),
        Column(say("states.metric.seconds"), None, 1),
    ]

    def figures(rival: Rival, tested: Flags) -> list[float]:
        began = time.perf_counter()
        predicted = rival(rows[~tested], labels[~tested], watched[~tested], rows[tested])
        scores = classifier.score(labels[tested], predicted)
        return [
            scores.macro_auc,
            scores.macro_f1,
            *scores.auc,
            scores.brier,
            time.perf_counter() - began,
        ]

    splits = {
        "household": [household % _FOLDS == fold for fold in range(_FOLDS)][: effort.repeats],
        "time": [years == years.max()],
    }
    tables = []
    for split, tests in splits.items():
        tests = [t for t in tests if min(len(np.unique(labels[part])) for part in (t, ~t)) > 1]
        if not tests:
            continue
        title = say(f"states.evaluate.by_{split}")
        results = []
        for name in effort.track(list(rivals), title):
            repeats = zip(*(figures(rivals[name], tested) for tested in tests), strict=True)
            cells = [Cell.mean_of(values) for values in repeats]
            results.append(Row(say(f"states.evaluate.{name}"), cells, is_default=name == "ours"))
        sample = {"households": household.max() + 1, "rows": len(rows), "year": years.max()}
        note = say(f"states.evaluate.{split}_note", folds=len(tests), **sample)
        tables.append(Table(title, columns, results, list(filter(None, [note, about["note"]]))))
    if not tables:
        raise Skipped("states.evaluate.too_few")
    return tables


def _rivals(run: Run, classes: int) -> dict[str, Rival]:
    def boosted(how: classifier.Boosting) -> Rival:
        return lambda rows, labels, watched, tested: classifier.probabilities(
            classifier.fit(rows, labels, watched, classes, how), tested
        )

    def plain(model: RandomForestClassifier | DecisionTreeClassifier) -> Rival:
        def predict(rows: Floats, labels: Integers, _: Flags, tested: Floats) -> Floats:
            predicted = np.zeros((len(tested), classes))
            found = model.fit(rows, labels).predict_proba(tested)
            predicted[:, model.classes_] = found
            return predicted

        return predict

    # Table A2 of the pathways paper.
    forest = RandomForestClassifier(
        100, max_depth=15, min_samples_split=5, random_state=42, n_jobs=-1
    )
    return {
        "ours": boosted(boosting(run.settings.states)),
        "paper": boosted(classifier.PRESETS["paper"]),
        "forest": plain(forest),
        "tree": plain(DecisionTreeClassifier(max_depth=10, min_samples_leaf=4, random_state=42)),
    }
