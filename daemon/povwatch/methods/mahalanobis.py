"""A reference space and the scaled squared Mahalanobis distance from it, on data with gaps."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from povwatch.methods.arrays import Flags, Floats

# The plain inverse is trusted with this many reference rows per column and no eigenvalue below
# these. Correlations taken over different rows are noisier, so gaps ask for more.
ROWS_PER_COLUMN = 1.5
LEAST_EIGENVALUE, LEAST_EIGENVALUE_WITH_GAPS = 1e-4, 0.05
LEAST_SHRINKAGE = 0.1
COMMON_PATTERN = 16
SOLVE_CELLS = 2**21


@dataclass(frozen=True)
class Space:
    """Each array has one entry per column. A column with an infinite scale is never read."""

    mean: Floats
    scale: Floats
    correlation: Floats
    rows: Floats  # reference rows that have the column

    @classmethod
    def fit(cls, values: Floats, reference: Flags, least_scale: float = 0.0) -> Self:
        """A column that is constant among the reference takes its scale from everybody."""
        rows, mean, scale, centred = _moments(values[reference])
        constant = scale <= 1e-6 * np.abs(mean)
        centred[:, constant] = 0
        scale[constant] = _moments(values[:, constant])[2]
        unread = (scale <= 1e-6 * np.abs(mean)) | (rows < 2)
        known = ~np.isnan(values[reference])
        products = centred.T @ centred
        if known.all():
            squares: Floats = np.broadcast_to(np.diag(products)[:, None], products.shape)
        else:
            squares = (centred**2).T @ known.astype(np.float64)
        correlation = products / np.maximum(np.sqrt(squares * squares.T), 1e-300)
        np.fill_diagonal(correlation, 1)
        return cls(
            mean, np.where(unread, np.inf, np.maximum(scale, least_scale)), correlation, rows
        )

    def subset(self, columns: Flags) -> "Space":
        correlation = self.correlation[np.ix_(columns, columns)]
        return Space(self.mean[columns], self.scale[columns], correlation, self.rows[columns])

    def standardise(self, values: Floats) -> Floats:
        return (values - self.mean) / self.scale

    def distances(self, standard: Floats, shrinkage: float = 0.0) -> Floats:
        """Per column that the row has, over those columns alone; NaN for a row that has none."""
        read = np.isfinite(self.scale)
        if not read.any():
            return np.full(len(standard), np.nan)
        if not read.all():
            return self.subset(read).distances(standard[:, read], shrinkage)
        gaps = np.isnan(standard)
        total = _marginal_quadratic(np.where(gaps, 0, standard), gaps, self._precision(shrinkage))
        columns = gaps.shape[1] - gaps.sum(axis=1)
        return np.asarray(np.maximum(total, 0) / np.where(columns, columns, np.nan))

    def _precision(self, shrinkage: float) -> Floats:
        """The inverse correlation; where that is unsafe, of one shrunk towards the identity."""
        eigenvalues, axes = np.linalg.eigh(self.correlation)
        columns, rows = len(eigenvalues), self.rows.min()
        least = LEAST_EIGENVALUE if rows == self.rows.max() else LEAST_EIGENVALUE_WITH_GAPS
        if eigenvalues[0] < least or rows < ROWS_PER_COLUMN * columns:
            typical_rows = float(np.median(self.rows))
            shrinkage = max(shrinkage, LEAST_SHRINKAGE, columns / (columns + typical_rows))
        eigenvalues = np.maximum(eigenvalues, 0)
        shrunk = (1 - shrinkage) * eigenvalues + shrinkage
        # The second factor keeps the reference group's mean distance near 1.
        return np.asarray((axes / shrunk) @ axes.T / np.mean(eigenvalues / shrunk))


def _moments(values: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Per column, the count, mean and sample deviation; and the values centred, 0 in gaps."""
    gaps = np.isnan(values)
    rows = (len(values) - gaps.sum(axis=0)).astype(np.float64)
    centred = values.astype(np.float64)
    centred[gaps] = 0
    mean = centred.sum(axis=0) / np.maximum(rows, 1)
    centred -= mean
    centred[gaps] = 0
    squares = np.einsum("ij,ij->j", centred, centred)
    return rows, mean, np.sqrt(squares / np.maximum(rows - 1, 1)), centred


def _marginal_quadratic(standard: Floats, gaps: Flags, precision: Floats) -> Floats:
    """z'Pz over each row's own columns: with zeros in the gaps g, less (Pz)_g' inv(P_gg) (Pz)_g.

    A common pattern of gaps, such as a missed wave, is solved once; rare ones are solved in stacks.
    """
    pulled = standard @ precision
    total: Floats = np.einsum("ij,ij->i", pulled, standard)
    gappy = np.flatnonzero(gaps.any(axis=1))
    if not len(gappy):
        return total
    packed = np.ascontiguousarray(np.packbits(gaps[gappy], axis=1))
    patterns = packed.view(f"V{packed.shape[1]}").ravel()
    _, pattern, sizes = np.unique(patterns, return_inverse=True, return_counts=True)

    for common in np.flatnonzero(sizes >= COMMON_PATTERN):
        rows = gappy[pattern == common]
        missing = gaps[rows[0]]
        pull = pulled[np.ix_(rows, missing)]
        inverse = np.linalg.inv(precision[np.ix_(missing, missing)])
        total[rows] -= np.einsum("ij,ij->i", pull @ inverse, pull)

    rare = gappy[sizes[pattern] < COMMON_PATTERN]
    counts = gaps[rare].sum(axis=1)
    for count in np.unique(counts):
        alike = rare[counts == count]
        for rows in np.array_split(alike, len(alike) * count**2 // SOLVE_CELLS + 1):
            columns = np.nonzero(gaps[rows])[1].reshape(-1, count)
            pull = np.take_along_axis(pulled[rows], columns, axis=1)
            blocks = precision[columns[:, :, None], columns[:, None, :]]
            total[rows] -= np.einsum(
                "ij,ij->i", np.linalg.solve(blocks, pull[..., None])[..., 0], pull
            )
    return total
