"""Finds the features that one class all but lacks and another mostly has.

An export's columns change with the years, and so do the states that it records. A model would
learn that a missing column means poverty.
"""

import numpy as np

from povwatch.methods.arrays import Flags, Floats, Integers


def count_blanks(rows: Floats, labels: Integers, stands_for: Floats) -> Floats:
    """Classes x (features + 1): each feature's blanks, then all rows. Counts of waves add up.

    `stands_for` is how many rows each sampled one stands for, by class.
    """
    marks = np.column_stack([np.isnan(rows), np.ones(len(rows), bool)])
    counts = [marks[labels == label].sum(axis=0) for label in range(len(stands_for))]
    return np.asarray(counts * stands_for[:, None])


def is_telltale(counts: Floats) -> Flags:
    shares = counts[:, :-1] / counts[:, -1:]
    return np.asarray((shares.max(axis=0) > 0.9) & (shares.min(axis=0) < 0.5))
