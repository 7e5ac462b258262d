"""Publishes processes and paths, tracing only the households whose states changed."""

from typing import get_args

import numpy as np

from povwatch.classifier.inputs import in_order
from povwatch.classifier.stored import StateClassifier
from povwatch.digests import digest
from povwatch.editions import find_changes, make_all_due
from povwatch.errors import Skipped
from povwatch.methods.arrays import Floats
from povwatch.models import Model, ModelShelf
from povwatch.pathways import catalogue
from povwatch.pathways.describing import describe_types
from povwatch.pathways.explaining import Influences, features_at_ends, importance
from povwatch.pathways.renewing import case_counts, judged_waves, kinds_to_test, renew
from povwatch.pathways.sorting import sort_new
from povwatch.pathways.stage import STAGE
from povwatch.resources import code_version
from povwatch.run import Run
from povwatch.settings.pathways import Kind

_IMPORTANCE_ROWS = 2000


def update_pathways(run: Run) -> None:
    db = run.db
    if not db.value("select count(*) from states"):
        raise Skipped("pathways.no_states")
    find_changes(run, STAGE, settings=None)
    model = StateClassifier.load(run)
    if model is None:
        _find_cases(run)
        _publish_paths(run)
        return
    shelf = ModelShelf(run, "pathways")
    stored = shelf.previous()
    recipe = digest(code_version(), model.model_id, run.settings.pathways)
    if stored and stored["recipe"] == recipe:
        found = _carry(run, model, stored)
    else:
        found = _refit(run, model, stored["kinds"] if stored else {})
    waves = judged_waves(run)
    if found is not stored or found["waves"] != waves:
        shelf.save(found | {"recipe": recipe, "waves": waves})
    describe_types(run, found, model.features)


def _find_cases(run: Run, anew: bool = False) -> None:
    run.db.set(anew=anew)
    run.db.temp("trajectories/changed_households")
    run.db.temp("trajectories/cases")
    run.db.run("trajectories/forget_changed_households")


def _publish_paths(run: Run) -> None:
    run.db.temp("trajectories/typed_cases")
    run.db.fill("trajectories/processes")
    run.db.fill("trajectories/pathways")


def _publish_typed_paths(run: Run, influences: Influences, kinds: Model) -> None:
    for kind, found in kinds.items():
        sort_new(run.db, influences, kind, found["types"])
    _publish_paths(run)


def _carry(run: Run, model: StateClassifier, stored: Model) -> Model:
    """Sorts new cases into the stored types."""
    _find_cases(run)
    _publish_typed_paths(run, Influences(run.db, model, stored["background"]), stored["kinds"])
    if not (due := kinds_to_test(run, stored)):
        return stored
    renewed = {kind: new for kind in due if (new := renew(run, kind, model.features, stored))}
    if renewed:
        make_all_due(run.db)
        _find_cases(run)
        _publish_paths(run)
    return stored | {
        "kinds": stored["kinds"] | renewed,
        "importance": list(importance(model, *_typical_rows(run, model))),
        "tested_on": stored["tested_on"] | due,
    }


def _typical_rows(run: Run, model: StateClassifier) -> tuple[Floats, Floats]:
    """The background, and the rows on which features are ranked."""
    in_background = run.settings.pathways.background_rows
    run.db.set(rows=max(_IMPORTANCE_ROWS, in_background))
    run.db.temp("trajectories/typical_rows")
    rows = in_order(run.db, "typical_rows", model.features)
    return rows[:in_background], rows


def _refit(run: Run, model: StateClassifier, known: Model) -> Model:
    make_all_due(run.db)
    _find_cases(run, anew=True)
    background, rows = _typical_rows(run, model)
    influences, features = Influences(run.db, model, background), model.features

    def types_of(kind: Kind) -> Model:
        every = influences.of_kind(kind)
        drawn = every[np.random.default_rng(0).permutation(len(every))[: catalogue.MOST_CASES]]
        ends = features_at_ends(run.db, drawn, features)
        cases = catalogue.Cases(influences.alphas(kind, drawn), *ends)
        types = known[kind]["types"] if known else []
        return catalogue.refit(kind, types, cases, features, background, run.settings.pathways)

    kinds = {kind: types_of(kind) for kind in get_args(Kind)}
    _publish_typed_paths(run, influences, kinds)
    return {
        "background": background,
        "kinds": kinds,
        "importance": list(importance(model, background, rows)),
        "tested_on": case_counts(run),
    }
