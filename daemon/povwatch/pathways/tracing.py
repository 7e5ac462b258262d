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
from povwatch.row_samples import REFIT_SHARE
from povwatch.run import Run
from povwatch.settings.pathways import Kind

_IMPORTANCE_ROWS = 2000
_CASES_AT_ONCE = 100_000
_ALPHA_SCALE = 10_000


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
    recipe = digest(code_version(), model.model_id, run.settings.pathways)
    found = _carry(run, model, stored) if stored and stored["recipe"] == recipe else None
    found = found or _refit(run, model, stored["kinds"] if stored else {})
    if found is not stored or found["years"] != _years(run):
        shelf.save(found | {"recipe": recipe, "years": _years(run)})
    _publish_paths(run)
    describe_types(run, found, model.features)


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


def _carry(run: Run, model: StateClassifier, stored: Model) -> Model | None:
    """Sorts new cases into the stored types. None if a new wave calls for other types."""
    _find_cases(run, anew=False)
    _sort_cases(run, Influences(run.db, model, stored["background"]), stored["kinds"])
    # Only a new wave puts them to the test, so that a correction moves no other household.
    if stored["years"] == _years(run):
        return stored
    tested = stored["tested_on"]
    is_adjusted = not set(model.adjusted) <= set(stored["years"])
    grown = {
        kind: cases
        for kind, cases in _case_counts(run).items()
        if is_adjusted or cases > (1 + REFIT_SHARE) * tested.get(kind, 0)
    }
    if not grown:
        return stored
    if not all(_types_fit(run, model, kind, stored["kinds"][kind]["types"]) for kind in grown):
        return None
    ranked = list(importance(model, *_typical_rows(run, model)))
    return stored | {"importance": ranked, "tested_on": tested | grown}


def _case_counts(run: Run) -> dict[Kind, int]:
    counts = run.db.query("select kind, count(*) as cases from influences group by kind")
    return {row["kind"]: row["cases"] for row in counts}


def _types_fit(run: Run, model: StateClassifier, kind: Kind, types: list[catalogue.Type]) -> bool:
    run.db.set(kind=kind, rows=catalogue.MOST_CASES)
    drawn = run.db.frame("trajectories/drawn_influences")["alphas"]
    points = drawn.list.to_array(len(model.features)).to_numpy() / _ALPHA_SCALE
    return catalogue.still_fit(kind, types, points, model.features, run.settings.pathways)


def _years(run: Run) -> list[int]:
    return [row["year"] for row in run.db.query("select year from lines order by year")]


def _typical_rows(run: Run, model: StateClassifier) -> tuple[Floats, Floats]:
    """The background, and the rows on which features are ranked."""
    in_background = run.settings.pathways.background_rows
    run.db.set(rows=max(_IMPORTANCE_ROWS, in_background))
    run.db.temp("trajectories/typical_rows")
    rows = in_order(run.db, "typical_rows", model.features)
    return rows[:in_background], rows


def _refit(run: Run, model: StateClassifier, known: Model) -> Model:
    _find_cases(run, anew=True)
    background, rows = _typical_rows(run, model)
    influences = Influences(run.db, model, background)
    kinds: Model = {
        kind: catalogue.refit(
            kind,
            known[kind]["types"] if known else [],
            influences,
            model.features,
            background,
            run.settings.pathways,
        )
        for kind in get_args(Kind)
    }
    _sort_cases(run, influences, kinds)
    return {
        "background": background,
        "kinds": kinds,
        "importance": list(importance(model, background, rows)),
        "tested_on": _case_counts(run),
    }


def _sort_cases(run: Run, influences: Influences, kinds: Model) -> None:
    for kind, found in kinds.items():
        _sort_kind(run, influences, kind, catalogue.in_use(found["types"]))


def _sort_kind(run: Run, influences: Influences, kind: str, types: list[catalogue.Type]) -> None:
    clusters = np.array([one["cluster"] for one in types])
    medoids: Floats = np.array([one["medoid"] for one in types])
    for cases in influences.of_kind(kind).iter_slices(_CASES_AT_ONCE):
        alphas = influences.alphas(cases)
        # The first case of a kind that a correction brings has no type until the next wave.
        cluster = pl.Series(clusters[assign(alphas, medoids)]) if types else pl.lit(None, pl.Int64)
        stored = pl.Series(np.round(alphas * _ALPHA_SCALE).astype(np.int16))
        run.db.fill_from(
            "influences",
            cases.select(
                "household_id", "step", "kind", "input_hash", cluster=cluster, alphas=stored
            ),
        )
