"""Weighted ridge and logistic regression on robustly scaled columns.

Coefficients hold the intercept first. scikit-learn has no penalty per column, which the forecaster
needs, and a few Newton steps on a tall, narrow matrix are quicker than its solvers.
"""

from dataclasses import dataclass

import numpy as np

from povwatch.methods.arrays import Flags, Floats, Integers

FURTHEST = 5.0
SUMMARY_ROWS = 5_000


@dataclass(frozen=True)
class Scale:
    """Brings skewed columns near the standard normal. A blank becomes the median."""

    lowest: Floats
    highest: Floats
    median: Floats
    width: Floats
    mean: Floats
    deviation: Floats

    @classmethod
    def fit(cls, values: Floats) -> "Scale":
        lowest, highest = (np.nan_to_num(end.reduce(values)) for end in (np.fmin, np.fmax))
        sample = values[:: len(values) // SUMMARY_ROWS + 1]
        median, width = np.array([_middle(column) for column in sample.T], dtype=np.float32).T
        zeros, ones = np.zeros_like(median), np.ones_like(median)
        squashed = cls(lowest, highest, median, width, zeros, ones)(sample)
        deviation = squashed.std(axis=0, dtype=np.float64).astype(np.float32)
        deviation[deviation == 0] = 1
        return cls(lowest, highest, median, width, squashed.mean(axis=0), deviation)

    def __call__(self, values: Floats) -> Floats:
        scaled = np.clip(values, self.lowest, self.highest).astype(np.float32, copy=False)
        scaled -= self.median
        scaled /= self.width
        np.copyto(scaled, 0, where=np.isnan(scaled))
        # arcsinh, several times as fast as numpy's own on most processors.
        np.copysign(np.log(np.abs(scaled) + np.sqrt(scaled * scaled + 1)), scaled, out=scaled)
        scaled -= self.mean
        scaled /= self.deviation
        return np.asarray(np.clip(scaled, -FURTHEST, FURTHEST, out=scaled))


def _middle(column: Floats) -> tuple[float, float]:
    known = column[~np.isnan(column)].astype(np.float64)
    if not len(known):
        return 0, 1
    median = float(np.median(known))
    return median, 2 * np.abs(known - median).mean() or 1


def sigmoid(margin: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(margin, -30, 30))))


def line(coefficients: Floats, columns: Floats) -> Floats:
    """The linear predictor. Unlike BLAS, einsum gives a row the same sum in any batch."""
    return np.asarray(np.einsum("ij,j->i", columns, coefficients[1:]) + coefficients[0])


def ridge(columns: Floats, target: Floats, weight: Floats, penalty: Floats | float) -> Floats:
    design = _with_intercept(columns)
    curvature = _gram(design, weight) + np.diag(_penalties(penalty, design))
    return np.linalg.solve(curvature, (weight * target).astype(np.float32) @ design)


def logistic(columns: Floats, labels: Flags, weight: Floats, penalty: Floats | float) -> Floats:
    design = _with_intercept(columns)
    penalties = _penalties(penalty, design)
    coefficients = np.zeros(design.shape[1])
    coefficients[0] = np.log(((weight * labels).sum() + 0.5) / ((weight * ~labels).sum() + 0.5))
    if labels.all() or not labels.any():
        return coefficients

    def cost(candidate: Floats) -> float:
        margin = design @ candidate.astype(np.float32)
        misfit = np.logaddexp(0, np.where(labels, -margin, margin))
        return float((weight * misfit).sum() + (penalties * candidate**2).sum() / 2)

    lowest = cost(coefficients)
    for _ in range(25):
        chance = sigmoid(design @ coefficients.astype(np.float32))
        slope = (weight * (labels - chance)).astype(np.float32) @ design - penalties * coefficients
        curvature = _gram(design, weight * chance * (1 - chance)) + np.diag(penalties)
        step = np.linalg.solve(curvature, slope)
        # A full Newton step overshoots when cases are rare and nearly separable.
        while (reached := cost(coefficients + step)) > lowest and np.abs(step).max() > 1e-4:
            step /= 2
        coefficients, lowest = coefficients + step, reached
        if np.abs(step).max() < 1e-2:
            break
    return coefficients


def logistic_within(
    groups: Integers, columns: Floats, labels: Flags, weight: Floats, penalty: Floats | float
) -> tuple[Floats, Floats]:
    """Lets each group have its own level. Gives the coefficients, and each row's group effect."""
    dummies = groups[:, None] == np.unique(groups)
    penalties = np.append(np.broadcast_to(penalty, columns.shape[1]), np.ones(dummies.shape[1]))
    fitted = logistic(np.hstack([columns, dummies]), labels, weight, penalties)
    coefficients, effects = np.split(fitted, [columns.shape[1] + 1])
    return coefficients, dummies @ effects


def _with_intercept(columns: Floats) -> Floats:
    return np.hstack([np.ones((len(columns), 1)), columns], dtype=np.float32)


def _penalties(penalty: Floats | float, design: Floats) -> Floats:
    return np.append(1e-6, np.broadcast_to(penalty, design.shape[1] - 1))


def _gram(design: Floats, weight: Floats) -> Floats:
    rooted = design * np.sqrt(weight).astype(np.float32)[:, None]
    return np.asarray(rooted.T @ rooted, dtype=np.float64)
