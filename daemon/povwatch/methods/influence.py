"""The pathways paper's influence coefficients, and the traits that name a type."""

import numpy as np

from povwatch.methods.arrays import Flags, Floats

_ROUNDING = 1e-5  # What float32 sums leave of SHAP values that cancel.
_MOST_TRAITS = 4
_WEAKEST_TRAIT = 0.15  # Against the strongest.


def alpha(shap: Floats) -> Floats:
    """Equation 1: each value over the sum of the row's absolute values. Zeros stay zeros."""
    total = np.abs(shap).sum(axis=-1, keepdims=True)
    return np.asarray(np.divide(shap, total, out=np.zeros_like(shap), where=total > _ROUNDING))


def leading(alphas: Floats, share: float = 0.9) -> Flags:
    """The cumulative rule: the largest coefficients, until together they reach `share`."""
    order = np.argsort(-np.abs(alphas), kind="stable")
    sizes = np.abs(alphas)[order]
    kept = np.zeros(len(alphas), dtype=np.bool_)
    kept[order] = (np.cumsum(sizes) - sizes < share - _ROUNDING) & (sizes > 0)
    return kept


def traits(medoid: Floats, members: Floats, departures: Floats) -> list[tuple[int, int]]:
    """The features that mark a type, strongest first, each with its direction: 1, -1, or 0 (blank).

    A trait must lead in the medoid and pull the same way in the members on average, so that one
    household's oddity names no type. `departures` holds how far the members' own values lie from
    the usual, or how much they changed: the direction is the value's, not the coefficient's.
    """
    mean = members.mean(axis=0)
    strength = np.minimum(np.abs(medoid), np.abs(mean)) * (medoid * mean > 0) * leading(medoid)
    mostly_blank = np.isnan(departures).mean(axis=0) > 0.5
    votes = np.sign(departures) * (members * medoid > 0)
    direction = np.sign(np.nansum(votes, axis=0)) * ~mostly_blank
    strength *= mostly_blank | (direction != 0)
    order = np.argsort(-strength, kind="stable")[:_MOST_TRAITS]
    return [
        (int(feature), int(direction[feature]))
        for feature in order
        if strength[feature] > _WEAKEST_TRAIT * strength.max()
    ]


def contrast(medoid: Floats, alphas: Floats, values: Floats, background: Floats) -> Floats:
    """What to call a type's values high or low against, so that its name agrees with its signs.

    That is each feature's mean where it pulls the other way; failing that, in the background.
    """
    opposed = np.ma.masked_invalid(np.where(alphas * medoid < 0, values, np.nan)).mean(axis=0)
    usual = np.ma.masked_invalid(background).mean(axis=0)
    return np.asarray(opposed.filled(usual.filled(np.nan)))
