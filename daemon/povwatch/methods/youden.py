"""Thresholds on a score, and how well they tell the abnormal group (positives) from the rest."""

import numpy as np

from povwatch.methods.arrays import Flags, Floats
from povwatch.methods.metrics import Ranking, ratio


def roc_curve(abnormal: Flags, scores: Floats) -> tuple[Floats, Floats]:
    """False and true positive rates as the threshold falls past each distinct score."""
    ranking = Ranking.of(abnormal, scores)
    false, true = np.r_[0, ranking.rows - ranking.cases].cumsum(), np.r_[0, ranking.cases].cumsum()
    return false / false[-1], true / true[-1]


def youden_threshold(abnormal: Flags, scores: Floats) -> float:
    """Scores above it maximise sensitivity plus specificity. It lies midway between two scores."""
    levels = np.unique(scores[~np.isnan(scores)])[::-1]
    if not len(levels):
        return float("nan")
    false, true = roc_curve(abnormal, scores)
    above = int(np.argmax((true - false)[: len(levels)]))
    return float((levels[max(above - 1, 0)] + levels[above]) / 2)


def rates(abnormal: Flags, flagged: Flags) -> dict[str, float]:
    sensitivity = ratio((flagged & abnormal).sum(), abnormal.sum())
    specificity = ratio((~flagged & ~abnormal).sum(), (~abnormal).sum())
    return {
        "accuracy": ratio((flagged == abnormal).sum(), len(abnormal)),
        "sensitivity": sensitivity,
        "specificity": specificity,
        "g_means": float(np.sqrt(sensitivity * specificity)),
    }


def stratified_split(abnormal: Flags, share: float, seed: int) -> Flags:
    """Marks `share` of each group, rounded up, for training."""
    rng, training = np.random.default_rng(seed), np.zeros(len(abnormal), bool)
    for group in np.flatnonzero(abnormal), np.flatnonzero(~abnormal):
        training[rng.permutation(group)[: int(np.ceil(share * len(group)))]] = True
    return training
