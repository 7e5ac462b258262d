"""Tests the kept types against a new wave, and refits those of a kind that it has outgrown.

The classifier stands, so every kept case's coefficients do too, and none is explained again.
"""

from povwatch.classifier.stored import StateClassifier
from povwatch.models import Model
from povwatch.pathways import catalogue
from povwatch.pathways.explaining import features_at_ends
from povwatch.pathways.sorting import sort_again, unpacked
from povwatch.row_samples import REFIT_SHARE
from povwatch.run import Run
from povwatch.settings.pathways import Kind

_GROWTH_IF_ADJUSTED = 0.01  # The wave's cases may then be of a new sort, so few call for a test.


def case_counts(run: Run) -> dict[Kind, int]:
    counts = run.db.query("select kind, count(*) as cases from influences group by kind")
    return {row["kind"]: row["cases"] for row in counts}


def grown_kinds(run: Run, model: StateClassifier, stored: Model) -> dict[Kind, int]:
    """The kinds that are due a test, with their numbers of cases."""
    is_adjusted = not set(model.adjusted) <= set(stored["years"])
    growth = _GROWTH_IF_ADJUSTED if is_adjusted else REFIT_SHARE
    return {
        kind: cases
        for kind, cases in case_counts(run).items()
        if cases > (1 + growth) * stored["tested_on"].get(kind, 0)
    }


def renew(run: Run, kind: Kind, features: list[str], stored: Model) -> Model | None:
    """The kind's new types, into which its cases are sorted. None if the kept ones still fit."""
    db, settings, known = run.db, run.settings.pathways, stored["kinds"][kind]["types"]
    db.set(kind=kind, rows=catalogue.MOST_CASES)
    db.view("trajectories/drawn_influences")
    alphas = unpacked(db.frame("trajectories/drawn_influences")["alphas"], len(features))
    if catalogue.still_fit(kind, known, alphas, features, settings):
        return None
    ends = features_at_ends(db, db.frame("trajectories/drawn_ends"), features)
    cases = catalogue.Cases(alphas, *ends)
    found = catalogue.refit(kind, known, cases, features, stored["background"], settings)
    sort_again(db, kind, found["types"], len(features))
    return found
