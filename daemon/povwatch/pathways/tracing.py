"""Publishes processes and paths, tracing only the households whose states changed."""

from typing import get_args

import numpy as np
import polars as pl

from povwatch.classifier.inputs import in_order
from povwatch.classifier.stored import StateClassifier
from povwatch.digests import digest
from povwatch.editions import find_changes, make_all_due
from povwatch.errors import Skipped
from povwatch.methods.arrays import Floats
from povwatch.methods.typology import assign
from povwatch.models import Model, ModelShelf
from povwatch.pathways import catalogue
from povwatch.pathways.describing import describe_types
from povwatch.pathways.explaining import Influences, importance
from povwatch.pathways.stage import STAGE
from povwatch.resources import code_version
from povwatch.run import Run
from povwatch.settings.pathways import Kind

_IMPORTANCE_ROWS = 2000
_CASES_AT_ONCE = 100_000


def update_pathways(run: Run) -> None:
    db = run.db
    if not db.value("select count(*) from states"):
        raise Skipped("pathways.no_states")
    model = StateClassifier.load(run)
    if model is None:
        _find_cases(run, anew=False)
        _publish_paths(run)
        return
    shelf = ModelShelf(run, "pathways")
    stored = shelf.previous()
    # The types are as old as the classifier, so that a correction moves no other household.
    recipe = digest(code_version(), model.model_id, run.settings.pathways)
    if stored and stored["recipe"] == recipe:
        _find_cases(run, anew=False)
        influences = Influences(db, model, stored["background"])
    else:
        _find_cases(run, anew=True)
        influences, stored = _refit(run, model, stored["kinds"] if stored else {})
        shelf.save(stored | {"recipe": recipe})
    for kind, found in stored["kinds"].items():
        _sort_cases(run, influences, kind, catalogue.in_use(found["types"]))
    _publish_paths(run)
    describe_types(run, stored, model.features)


def _find_cases(run: Run, anew: bool) -> None:
    find_changes(run, STAGE, settings=None)
    if anew:
        make_all_due(run.db)
    run.db.set(anew=anew)
    run.db.temp("trajectories/changed_households")
    run.db.temp("trajectories/cases")
    run.db.run("trajectories/forget_changed_households")


def _publish_paths(run: Run) -> None:
    run.db.temp("trajectories/typed_cases")
    run.db.fill("trajectories/processes")
    run.db.fill("trajectories/pathways")


def _refit(run: Run, model: StateClassifier, known: Model) -> tuple[Influences, Model]:
    settings = run.settings.pathways
    run.db.set(rows=max(_IMPORTANCE_ROWS, settings.background_rows))
    run.db.temp("trajectories/typical_rows")
    rows = in_order(run.db, "typical_rows", model.features)
    background = rows[: settings.background_rows]
    influences = Influences(run.db, model, background)
    kinds = {
        kind: catalogue.refit(
            kind,
            known[kind]["types"] if known else [],
            influences,
            model.features,
            background,
            settings,
        )
        for kind in get_args(Kind)
    }
    ranked = list(importance(model, background, rows))
    return influences, {"background": background, "kinds": kinds, "importance": ranked}


def _sort_cases(run: Run, influences: Influences, kind: str, types: list[catalogue.Type]) -> None:
    clusters = np.array([one["cluster"] for one in types])
    medoids: Floats = np.array([one["medoid"] for one in types])
    for cases in influences.of_kind(kind).iter_slices(_CASES_AT_ONCE):
        alphas = influences.alphas(cases)
        # The first case of a kind that a correction brings has no type until the next refit.
        cluster = pl.Series(clusters[assign(alphas, medoids)]) if types else pl.lit(None, pl.Int64)
        stored = pl.Series(np.round(alphas * 10_000).astype(np.int16))
        run.db.fill_from(
            "influences",
            cases.select(
                "household_id", "step", "kind", "input_hash", cluster=cluster, alphas=stored
            ),
        )
