"""Two-way fixed effects as a classifier: a linear probability model over households and waves."""

import numpy as np

from povwatch.methods.arrays import Flags, Floats

SWEEPS = 200


def within_slopes(values: Floats, outcomes: Floats) -> Floats:
    """Least squares of (households, waves) outcomes on values, net of both sets of effects."""
    data = np.concatenate([values, outcomes[:, :, None]], axis=2, dtype=np.float64)
    seen = np.asarray(~np.isnan(data).any(axis=2, keepdims=True))
    data = np.where(seen, data, 0)
    # With gaps, household and wave means must be taken out in turn until they stay out.
    for _ in range(SWEEPS):
        for axis in (1, 0):
            means = data.sum(axis, keepdims=True) / np.maximum(seen.sum(axis, keepdims=True), 1)
            data -= means * seen
        if np.abs(means).max() < 1e-10:
            break
    rows = np.round(data[seen[:, :, 0]], 9)  # What the effects absorb must be exactly zero.
    return np.asarray(np.linalg.lstsq(rows[:, :-1], rows[:, -1])[0])


def fixed_effects_scores(values: Floats, outcomes: Floats, training: Flags) -> Floats:
    """Each household's fitted outcome in the last wave, learnt from training households alone.

    A new household's own effect is unknown, so it is predicted from its variables' means over the
    waves (Mundlak's device). A blank takes the household's mean, else the training mean.
    """
    centre, known = _mean(values[training], (0, 1)), ~np.isnan(values)
    scale = np.sqrt(_mean((values[training] - centre) ** 2, (0, 1)))
    standard = (values - centre) / np.where(scale > 0, scale, np.inf)
    means = _mean(standard, (1,))
    standard = np.where(known, standard, means[:, None])
    fitted = standard @ within_slopes(standard[training], outcomes[training])

    residuals = (outcomes - fitted)[training]
    wave_effects = _mean(residuals, (0,))
    own_effects = _mean(residuals - wave_effects, (1,)) + wave_effects[-1]
    design = np.column_stack([np.ones(len(means)), means])
    return np.asarray(fitted[:, -1] + design @ np.linalg.lstsq(design[training], own_effects)[0])


def _mean(values: Floats, axes: tuple[int, ...]) -> Floats:
    """Of what is known; 0 where nothing is."""
    return np.asarray(np.nansum(values, axes) / np.maximum((~np.isnan(values)).sum(axes), 1))
