"""Normal scores by rank within a reference group, so that skew and typing errors weigh little."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import ndtr, ndtri

from povwatch.methods.arrays import Flags, Floats

RAREST = 1e-3
REFERENCE_KNOTS = np.r_[0, ndtr(np.linspace(-3, 3, 61)), 1]
TAIL_KNOTS = np.linspace(0, 1, 17)


@dataclass(frozen=True)
class RankScale:
    """For each column, a rising line through (value, score) knots."""

    knots: Floats
    scores: Floats

    @classmethod
    def fit(cls, values: Floats, reference: Flags) -> Self:
        """Below the whole reference group, scores fall by up to 1 more, by rank down there."""
        lines = np.array([_line(column, reference) for column in np.ascontiguousarray(values.T)])
        return cls(lines[:, 0], lines[:, 1])

    def subset(self, columns: Flags) -> "RankScale":
        return RankScale(self.knots[columns], self.scores[columns])

    def transform(self, values: Floats) -> Floats:
        lines = zip(np.ascontiguousarray(values.T), self.knots, self.scores, strict=True)
        return np.array([np.interp(*line) for line in lines]).T


def _line(column: Floats, reference: Flags) -> tuple[Floats, Floats]:
    group = np.sort(column[reference & ~np.isnan(column)])
    if not len(group):
        flat = np.zeros(len(TAIL_KNOTS) + len(REFERENCE_KNOTS))
        return flat, flat
    tail = np.sort(column[column < group[0]])
    knots = np.r_[_at(tail if len(tail) else group[:1], TAIL_KNOTS), _at(group, REFERENCE_KNOTS)]
    share = np.clip((_midrank(group, knots) + 0.5) / (len(group) + 1), RAREST, 1 - RAREST)
    return knots, ndtri(share) - (len(tail) - _midrank(tail, knots)) / max(len(tail), 1)


def _at(ordered: Floats, shares: Floats) -> Floats:
    return np.take(ordered, np.rint(shares * (len(ordered) - 1)).astype(np.int64))


def _midrank(ordered: Floats, values: Floats) -> Floats:
    return (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / 2
