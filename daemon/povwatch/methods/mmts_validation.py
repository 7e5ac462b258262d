"""Checks of a reference space on households that it has not seen."""

from dataclasses import dataclass

import numpy as np

from povwatch.methods.arrays import Flags, Floats
from povwatch.methods.mahalanobis import Space
from povwatch.methods.metrics import Ranking, ratio
from povwatch.methods.mmts import Detector, Panel, candidates, thin
from povwatch.methods.youden import rates, roc_curve, stratified_split

VALIDATION_ROWS = 10_000
SIGNIFICANCE = 0.05
ROC_POINTS = 101


@dataclass(frozen=True)
class Validation:
    valid: bool  # Held-out abnormal households lie significantly further out than the reference.
    scores: dict[str, float]
    false_positive_rates: Floats
    true_positive_rates: Floats


def validate(panel: Panel, abnormal: Flags, *, screened: bool = True) -> Validation:
    """Repeats the whole fit, screening and threshold too, on one half and scores the other."""
    sample = thin(abnormal, VALIDATION_ROWS) | thin(~abnormal, VALIDATION_ROWS)
    half = stratified_split(abnormal, 0.5, seed=0)
    training = panel[sample & half]
    if not candidates(training).any():
        return Validation(False, {}, np.zeros(0), np.zeros(0))
    detector = Detector.fit(training, abnormal[sample & half], screened=screened)

    testing = (
        thin(~half, 2 * VALIDATION_ROWS) | thin(~half & abnormal, 1) | thin(~half & ~abnormal, 1)
    )
    distances = np.nan_to_num(detector.shortfalls.distances(panel[testing]))
    truth, flagged = abnormal[testing], distances > detector.threshold
    ranking = Ranking.of(truth, distances)
    scores = rates(truth, flagged) | {
        "auc": ranking.auc(),
        "richest_share": richest_share(flagged, panel.income[testing]),
    }
    false, true = roc_curve(truth, distances)
    # Evenly spaced along the curve's length, so that its steep start is kept.
    points = np.unique(np.searchsorted(false + true, np.linspace(0, 2, ROC_POINTS)))
    return Validation(ranking.p_value() < SIGNIFICANCE, scores, false[points], true[points])


def richest_share(flagged: Flags, income: Floats) -> float:
    """Of flagged households whose income is known, the share in the richest fifth."""
    known = ~np.isnan(income)
    if not known.any():
        return float("nan")
    richest = income > np.quantile(income[known], 0.8)
    return ratio((flagged & richest).sum(), (flagged & known).sum())


def cronbach_alpha(items: Floats) -> float:
    """Standardised alpha of (rows, items), each pointing the same way. Gaps are skipped by pair."""
    count = items.shape[1]
    if count < 2:
        return float("nan")
    correlation = Space.fit(items, np.ones(len(items), bool)).correlation
    mean = correlation[np.triu_indices(count, 1)].mean()
    return ratio(count * mean, 1 + (count - 1) * mean)
