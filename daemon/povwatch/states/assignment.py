"""Publishes the states, scoring only the rows that changed."""

import numpy as np
import polars as pl

from povwatch.classifier.inputs import in_batches
from povwatch.classifier.labels import STATES
from povwatch.classifier.stored import StateClassifier, out_of_fold
from povwatch.editions import drop_changed, find_changes
from povwatch.errors import Skipped
from povwatch.methods.arrays import Floats, Integers
from povwatch.run import Run
from povwatch.states.stage import STAGE


def update_states(run: Run) -> None:
    db = run.db
    model = StateClassifier.load(run)
    judging = {
        "model_id": model.model_id if model else "",
        "model_fills": model is not None and model.label_source == "recorded",
        "knows_stable": model is not None and "stable" in model.classes,
        "looks_unstable_below": run.settings.states.looks_unstable_below,
    }
    db.set(**judging)
    find_changes(run, STAGE, [judging, run.settings.states], "trajectories/stage_inputs")
    db.run("pipeline/next_wave_too")
    drop_changed(db, by_year=["state_transitions"])
    db.view("trajectories/state_inputs")
    db.temp("trajectories/changed_rows")
    db.run("trajectories/forget_changed_states")
    db.run("trajectories/create_probabilities")
    if model:
        _score(run, model)
    db.fill("trajectories/states")
    if not db.value("select count(state) from states"):
        raise Skipped("states.none_known")
    db.fill("trajectories/state_transitions")


def _score(run: Run, model: StateClassifier) -> None:
    wanted = ["position", "fold", "year"]
    for keys, rows in in_batches(run.db, "changed_rows", wanted, model.features):
        folds, years = keys["fold"].to_numpy(), keys["year"].to_numpy()
        predicted = model.probabilities(rows, folds, years)
        by_state = dict(zip(model.classes, predicted.T, strict=True))
        columns = {f"p_{state}": by_state.get(state, np.zeros(len(rows))) for state in STATES}
        columns["p_stable_unadjusted"] = _unadjusted(model, rows, folds, years, columns["p_stable"])
        scored = pl.DataFrame({"position": keys["position"], **columns})
        # With every feature blank, the model has nothing to say of the household.
        is_blank = np.asarray(np.isnan(rows).all(axis=1))
        run.db.fill_from("probabilities", scored.filter(~is_blank))


def _unadjusted(
    model: StateClassifier, rows: Floats, folds: Integers, years: Integers, p_stable: Floats
) -> Floats:
    adjusted, unadjusted = np.isin(years, list(model.adjusted)), p_stable.copy()
    plain = out_of_fold(model.models, rows[adjusted], folds[adjusted], len(model.classes))
    unadjusted[adjusted] = plain[:, -1]
    return unadjusted
