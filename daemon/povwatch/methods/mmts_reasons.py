"""Which variables and waves put a household beyond the threshold, and since when."""

from dataclasses import dataclass

import numpy as np

from povwatch.methods.arrays import Flags, Floats
from povwatch.methods.mmts import Detector, Panel

# In reference deviations.
NOTABLE_SHORTFALL, LASTING_SHORTFALL = 0.5, 1.0


@dataclass(frozen=True)
class Explanation:
    """The last axis runs over the kept variables."""

    shares: Floats  # (households, variables): of the sum of squared shortfalls
    short: Flags  # (households, waves, variables): waves worth citing
    has_past: Flags
    long_standing: Flags


def explain(detector: Detector, panel: Panel) -> Explanation:
    """A shortfall is long-standing if it was large in earlier waves, or half of what it is now."""
    depth = np.maximum(-detector.shortfalls.standard(panel), 0)
    squares = np.nansum(depth**2, axis=1)
    shares = squares / np.maximum(squares.sum(axis=1, keepdims=True), 1e-300)

    # A cited value must look worse in its own units too, which skew does not guarantee.
    gap = panel.values[:, :, detector.kept] - detector.typical
    visible = np.where(gap * panel.better[detector.kept] < 0, np.nan_to_num(depth), 0)
    notable = np.minimum(NOTABLE_SHORTFALL, visible.max(axis=(1, 2), keepdims=True))

    earlier, latest = _mean_depth(depth[:, :-1], shares), _mean_depth(depth[:, -1:], shares)
    return Explanation(
        shares,
        short=(visible > 0) & (visible >= notable),
        has_past=~np.isnan(earlier),
        long_standing=earlier >= np.fmin(LASTING_SHORTFALL, latest / 2),
    )


def _mean_depth(depth: Floats, shares: Floats) -> Floats:
    weights = (~np.isnan(depth) * shares[:, None]).sum(axis=(1, 2))
    total = np.nansum(depth * shares[:, None], axis=(1, 2))
    return np.asarray(total / np.where(weights > 0, weights, np.nan))
