"""Tests the kept types against a new wave, and refits those of a kind that it has outgrown.

The classifier stands, so every kept case's coefficients do too, and none is explained again.
"""

from typing import get_args

from povwatch.models import Model
from povwatch.pathways import catalogue
from povwatch.pathways.explaining import features_at_ends
from povwatch.pathways.sorting import sort_again, unpacked
from povwatch.row_samples import REFIT_SHARE
from povwatch.run import Run
from povwatch.settings.pathways import Kind


def case_counts(run: Run) -> dict[Kind, int]:
    counts = run.db.query("select kind, count(*) as cases from influences group by kind")
    return dict.fromkeys(get_args(Kind), 0) | {row["kind"]: row["cases"] for row in counts}


def judged_waves(run: Run) -> Model:
    """What must change before the types are tested, so that a correction moves nobody else."""
    return {
        "years": run.db.value("select list(year order by year) from lines"),
        "adjustments": run.db.value("select list(model_id order by year) from state_adjustments"),
    }


def kinds_to_test(run: Run, stored: Model) -> dict[Kind, int]:
    """With their numbers of cases."""
    waves, tested = judged_waves(run), stored["tested_on"]
    if waves == stored["waves"]:
        return {}
    is_adjusted = waves["adjustments"] != stored["waves"]["adjustments"]
    return {
        kind: cases
        for kind, cases in case_counts(run).items()
        if (is_adjusted and cases) or abs(cases - tested[kind]) > REFIT_SHARE * tested[kind]
    }


def renew(run: Run, kind: Kind, features: list[str], stored: Model) -> Model | None:
    """The kind's new types, into which its cases are sorted. None if the kept ones still fit."""
    db, settings, known = run.db, run.settings.pathways, stored["kinds"][kind]["types"]
    db.set(kind=kind, rows=catalogue.MOST_CASES)
    db.temp("trajectories/drawn_influences")
    alphas = unpacked(db.query_frame("from drawn_influences")["alphas"], len(features))
    if len(alphas) and catalogue.still_fit(kind, known, alphas, features, settings):
        return None
    ends = features_at_ends(db, db.frame("trajectories/drawn_ends"), features)
    cases = catalogue.Cases(alphas, *ends)
    found = catalogue.refit(kind, known, cases, features, stored["background"], settings)
    sort_again(db, kind, found["types"], len(features))
    return found
