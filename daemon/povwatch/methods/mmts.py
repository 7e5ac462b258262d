"""The multiway Mahalanobis-Taguchi system: as published, and with a direction.

Values are (households, waves, variables), oldest wave first, with NaN where nothing was observed.
`better` is 1 for a variable where higher is better, -1 where lower is, and 0 where neither is.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.methods.mahalanobis import Space
from povwatch.methods.orthogonal import Screening, screen
from povwatch.methods.rank_normal import RankScale
from povwatch.methods.youden import youden_threshold

# Undoing correlation in full would put a household that is short in one wave further out than one
# that is short in all of them.
ADVERSE_SHRINKAGE = 0.5
# In normal scores. Keeps one rare flag from outweighing everything else.
LEAST_SCALE = 0.5
# Having no shortfall is common, and its reciprocal would swamp the signal-to-noise ratio. This is
# about the reference group's mean adverse distance.
ADVERSE_OFFSET = 0.5
SCALE_ROWS, SCREENING_ROWS = 20_000, 2_000


@dataclass(frozen=True)
class Panel:
    values: Floats
    income: Floats  # in the last wave
    better: Integers

    def __getitem__(self, rows: Flags | Integers | slice) -> "Panel":
        return Panel(self.values[rows], self.income[rows], self.better)


def unfold(values: Floats) -> Floats:
    """One row per household: every variable of the first wave, then of the second, and so on."""
    return values.reshape(len(values), values.shape[1] * values.shape[2])


@dataclass(frozen=True)
class PublishedRule:
    """Flags whoever is far from the reference group, in any direction."""

    kept: Flags
    space: Space
    threshold: float

    @classmethod
    def fit(cls, panel: Panel, abnormal: Flags) -> Self:
        unfolded, candidates = unfold(panel.values), _varies(panel.values)
        space = Space.fit(unfolded, ~abnormal)
        standard = space.standardise(unfolded[thin(abnormal, SCREENING_ROWS)])
        kept = _kept(_screen(space, standard, candidates, 0.0, 1e-9), candidates)
        space = space.subset(np.tile(kept, panel.values.shape[1]))
        return cls(kept, space, youden_threshold(abnormal, _distances(space, kept, panel)))

    def distances(self, panel: Panel) -> Floats:
        return _distances(self.space, self.kept, panel)


@dataclass(frozen=True)
class Shortfalls:
    """How far households lie on the worse side of the reference group, in the kept variables."""

    kept: Flags
    ranks: RankScale
    space: Space
    income_ceiling: float

    def standard(self, panel: Panel) -> Floats:
        """(households, waves, kept variables), in reference deviations; negative is worse."""
        oriented = panel.values[:, :, self.kept] * panel.better[self.kept]
        standard = self.space.standardise(self.ranks.transform(unfold(oriented)))
        return standard.reshape(oriented.shape)

    def distances(self, panel: Panel) -> Floats:
        """Zero unless the household is now worse off: by income, else on balance."""
        standard = self.standard(panel)
        distances = self.space.distances(unfold(np.minimum(standard, 0)), ADVERSE_SHRINKAGE)
        margin = panel.income - self.income_ceiling
        worse_off = np.where(np.isnan(margin), np.nansum(standard[:, -1], axis=1), margin) < 0
        return np.asarray(distances * worse_off)


@dataclass(frozen=True)
class Detector:
    """Flags a household whose adverse distance is above `threshold`."""

    shortfalls: Shortfalls
    space: Space  # of the kept variables as they were recorded
    typical: Floats  # (waves, kept variables): what a household's values are cited against
    threshold: float
    candidates: Flags  # the array's factors: variables that vary and have a direction
    screening: Screening

    @classmethod
    def fit(cls, panel: Panel, abnormal: Flags, *, screened: bool = True) -> Self:
        """Needs both groups, and a variable among `candidates(panel)`."""
        factors, waves = candidates(panel), panel.values.shape[1]
        rows = thin(abnormal, SCALE_ROWS) | thin(~abnormal, SCALE_ROWS)
        sample, reference = panel[rows], ~abnormal[rows]
        oriented = unfold(sample.values * panel.better.astype(np.int8))
        ranks = RankScale.fit(oriented, reference)
        learning = reference | thin(~reference, SCREENING_ROWS)
        normal = ranks.transform(oriented[learning])
        space = Space.fit(normal, reference[learning], LEAST_SCALE)
        short = np.minimum(space.standardise(normal[~reference[learning]]), 0)
        screening = _screen(space, short, factors, ADVERSE_SHRINKAGE, ADVERSE_OFFSET)

        kept = _kept(screening, factors) if screened else factors
        columns = np.tile(kept, waves)
        incomes = panel.income[~abnormal & ~np.isnan(panel.income)]
        ceiling = float(np.median(incomes)) if len(incomes) else np.nan
        shortfalls = Shortfalls(kept, ranks.subset(columns), space.subset(columns), ceiling)
        threshold = youden_threshold(~reference, shortfalls.distances(sample))
        recorded = Space.fit(unfold(panel.values[:, :, kept]), ~abnormal)
        typical = np.apply_along_axis(_winsorised_mean, 0, sample.values[:, :, kept][reference])
        return cls(shortfalls, recorded, typical, threshold, factors, screening)

    @property
    def kept(self) -> Flags:
        return self.shortfalls.kept

    def distances(self, panel: Panel) -> Floats:
        """The published statistic, which has no direction."""
        return _distances(self.space, self.kept, panel)


def candidates(panel: Panel) -> Flags:
    return np.asarray(_varies(panel.values) & (panel.better != 0))


def thin(group: Flags, most: int) -> Flags:
    """At most `most` of a group's rows, drawn with a fixed seed."""
    chosen = np.zeros(len(group), bool)
    chosen[np.random.default_rng(0).permutation(np.flatnonzero(group))[:most]] = True
    return chosen


def _varies(values: Floats) -> Flags:
    highest, lowest = np.fmax.reduce(values, axis=0), np.fmin.reduce(values, axis=0)
    return np.asarray((highest > lowest).any(axis=0))


def _winsorised_mean(values: Floats) -> float:
    known = values[~np.isnan(values)].astype(np.float64)
    return float(np.clip(known, *np.percentile(known, [5, 95])).mean()) if len(known) else np.nan


def _distances(space: Space, kept: Flags, panel: Panel) -> Floats:
    return space.distances(space.standardise(unfold(panel.values[:, :, kept])))


def _screen(
    space: Space, abnormal: Floats, factors: Flags, shrinkage: float, offset: float
) -> Screening:
    """A factor is a variable with all its waves."""

    def abnormal_distances(run: Flags) -> Floats:
        columns = np.tile(_spread(run, factors), abnormal.shape[1] // len(factors))
        distances = space.subset(columns).distances(abnormal[:, columns], shrinkage)
        known = distances[~np.isnan(distances)]
        return known + offset if len(known) else np.ones(1)

    return screen(int(factors.sum()), abnormal_distances)


def _kept(screening: Screening, factors: Flags) -> Flags:
    """Those with a gain of 0 or more; where there is none, screening has shown nothing."""
    gaining = screening.gains >= 0
    return _spread(gaining, factors) if gaining.any() else factors


def _spread(chosen: Flags, factors: Flags) -> Flags:
    variables = factors.copy()
    variables[factors] = chosen
    return variables
