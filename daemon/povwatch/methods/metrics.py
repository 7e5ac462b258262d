"""Scores for a ranking or a probability against what happened.

A higher score means more likely a case. Tied scores share their cases evenly, so no result depends
on the order of rows. A score that is undefined (no cases, no rows) is NaN.
"""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np

from povwatch.methods.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Ranking:
    """How many rows and cases lie at each distinct score, highest score first."""

    rows: Floats
    cases: Floats

    @classmethod
    def of(cls, labels: Flags, scores: Floats) -> "Ranking":
        return cls.from_places(labels, places(scores), np.ones(len(labels)))

    @classmethod
    def from_places(cls, labels: Flags, place: Integers, weights: Floats) -> "Ranking":
        """For resampling: sort once with `places`, then count under many sets of weights."""
        rows, cases = np.bincount(place, weights), np.bincount(place, weights * labels)
        return cls(np.asarray(rows, dtype=np.float64), np.asarray(cases, dtype=np.float64))

    @cached_property
    def _running_totals(self) -> Floats:
        totals = np.zeros((2, len(self.rows) + 1))
        np.cumsum([self.rows, self.cases], axis=1, out=totals[:, 1:])
        return totals

    def auc(self) -> float:
        others = self.rows - self.cases
        others_below = others.sum() - np.cumsum(others) + others / 2
        return ratio((self.cases * others_below).sum(), self.cases.sum() * others.sum())

    def p_value(self) -> float:
        """Of Mann and Whitney's one-sided test that cases rank higher, by its normal approximation.

        Importing `scipy.stats` for it would take longer than fitting a county's reference space.
        """
        rows, cases = self.rows.sum(), self.cases.sum()
        pairs = cases * (rows - cases)
        if not pairs or len(self.rows) < 2:
            return 1.0
        ties = (self.rows**3 - self.rows).sum() / (rows * (rows - 1))
        deviate = (pairs * (self.auc() - 0.5) - 0.5) / np.sqrt(pairs * (rows + 1 - ties) / 12)
        return NormalDist().cdf(-float(deviate))

    def average_precision(self) -> float:
        found = self.cases > 0
        precision = np.cumsum(self.cases)[found] / np.cumsum(self.rows)[found]
        return ratio((self.cases[found] * precision).sum(), self.cases.sum())

    def cases_within(self, share: float) -> float:
        """Cases among the top `share` of rows; a row that straddles the cut counts in part."""
        rows, cases = self._running_totals
        return float(np.interp(share * rows[-1], rows, cases))

    def caught(self, share: float) -> float:
        return ratio(self.cases_within(share), self.cases.sum())


def ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else float("nan")


def places(scores: Floats) -> Integers:
    """Each row's dense place, from 0 for the highest score. Unknown scores come last, tied."""
    return np.unique(-np.asarray(scores, dtype=np.float64), return_inverse=True)[1]


def auc(labels: Flags, scores: Floats) -> float:
    """The chance that a case outranks a non-case."""
    return Ranking.of(labels, scores).auc()


def average_precision(labels: Flags, scores: Floats) -> float:
    return Ranking.of(labels, scores).average_precision()


def caught(labels: Flags, scores: Floats, share: float) -> float:
    """The share of all cases found by visiting the top `share` of the list."""
    return Ranking.of(labels, scores).caught(share)


def brier(labels: Flags, probabilities: Floats) -> float:
    return ratio(np.square(probabilities - labels).sum(), len(labels))


def calibration_bins(
    probabilities: Floats, bins: int = 10, weights: Floats | None = None
) -> Integers:
    """Each row's bin, of about equal counts, from 0 for the lowest probabilities."""
    if not len(probabilities):
        return np.zeros(0, dtype=np.int64)
    shares = np.arange(1, bins) / bins
    edges = np.quantile(probabilities, shares, weights=weights, method="inverted_cdf")
    return np.unique(np.searchsorted(edges, probabilities), return_inverse=True)[1]


def calibration_curve(
    labels: Flags, probabilities: Floats, bins: int = 10
) -> tuple[Floats, Floats, Integers]:
    """For each bin: the mean probability, the observed rate and the number of rows."""
    bin_of = calibration_bins(probabilities, bins)
    rows = np.bincount(bin_of)
    return np.bincount(bin_of, probabilities) / rows, np.bincount(bin_of, labels) / rows, rows


def calibration_error(labels: Flags, probabilities: Floats, bins: int = 10) -> float:
    """The mean gap between probability and observed rate, over bins of equal counts."""
    predicted, observed, rows = calibration_curve(labels, probabilities, bins)
    return ratio((np.abs(predicted - observed) * rows).sum(), len(labels))


def adjusted_rand(one: Integers, other: Integers) -> float:
    """How far two groupings agree on which rows belong together: 0 by chance, 1 wholly."""

    def pairs(groups: Integers) -> float:
        sizes = np.bincount(groups).astype(np.float64)
        return float(sizes @ (sizes - 1))

    in_both = pairs(one * (other.max() + 1) + other)
    most = (pairs(one) + pairs(other)) / 2
    if in_both == most:
        return 1.0
    by_chance = pairs(one) * pairs(other) / (len(one) * (len(one) - 1))
    return (in_both - by_chance) / (most - by_chance)
