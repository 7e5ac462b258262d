"""Where the level of risk is heading, from how each past wave stood against the model."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.methods.linear import sigmoid

# Standard deviations in log odds a wave, each with its prior chance.
SHOCKS = ((0.05, 0.2), (0.2, 0.4), (0.4, 0.4))
WALKS = ((0.0, 0.6), (0.15, 0.3), (0.5, 0.1))
TRENDS = ((0.0, 0.7), (0.2, 0.3))
BEND = 0.2  # how far a trend may change in a wave, as a share of its usual size
USUAL_AREA_VARIANCE = 0.04


def group_shifts(
    margin: Floats, labels: Flags, weight: Floats, group: Integers
) -> tuple[Floats, Floats]:
    """For each group, in order: the shift in log odds that fits its cases, and its variance."""
    index = np.unique(group, return_inverse=True)[1]
    shift = np.zeros(index.max() + 1)
    faint_prior = 0.25  # keeps a group without cases finite
    for _ in range(20):
        chance = sigmoid(margin + shift[index])
        information = np.bincount(index, weight * chance * (1 - chance)) + faint_prior
        surplus = np.bincount(index, weight * (labels - chance)) - faint_prior * shift
        shift += np.clip(surplus / information, -1, 1)
    return shift, 1 / information


def next_shift(shifts: Floats, variances: Floats) -> tuple[float, float]:
    """The next wave's shift and its variance.

    A run of shifts may be passing shocks, a wandering level or a steady trend. Each mix of the
    three is a Gaussian process, and their forecasts are averaged by how well each fits the run.
    """
    time = np.arange(len(shifts) + 1.0)
    ramps = np.maximum(np.subtract.outer(time, time), 0)
    fits = []
    for (shock, p_shock), (walk, p_walk), (trend, p_trend) in product(SHOCKS, WALKS, TRENDS):
        kernel = 4 + shock**2 * np.eye(len(time)) + walk**2 * np.minimum.outer(time, time)
        kernel += trend**2 * (np.outer(time, time) + BEND**2 * ramps @ ramps.T)
        past, across = kernel[:-1, :-1] + np.diag(variances), kernel[-1, :-1]
        solved = np.linalg.solve(past, np.column_stack([shifts, across]))
        misfit = shifts @ solved[:, 0] + np.linalg.slogdet(past)[1]
        evidence = np.log(p_shock * p_walk * p_trend) - misfit / 2
        fits.append((evidence, across @ solved[:, 0], kernel[-1, -1] - across @ solved[:, 1]))
    evidences, means, spreads = np.array(fits).T
    belief = np.exp(evidences - evidences.max())
    mean = np.average(means, weights=belief)
    return float(mean), float(np.average(spreads + (means - mean) ** 2, weights=belief))


def area_variance(waves: Sequence[tuple[Floats, Flags, Integers]]) -> float:
    """How far areas strayed from past forecasts, beyond chance and each wave's own shift.

    Each wave gives its households' log odds, what happened, and their areas.
    """
    # A method of moments, which starts from the usual variance at the weight of one small area.
    excess, weight = 25 * USUAL_AREA_VARIANCE, 25.0
    for margin, labels, area in waves:
        index = np.unique(area, return_inverse=True)[1]
        shift = group_shifts(margin, labels, np.ones(len(labels)), np.zeros_like(index))[0]
        chance = sigmoid(margin + shift)
        surplus = np.bincount(index, labels - chance)
        information = np.bincount(index, chance * (1 - chance))
        excess += (np.square(surplus) - information).sum()
        weight += np.square(information).sum()
    return max(float(excess / weight), 0.0)
