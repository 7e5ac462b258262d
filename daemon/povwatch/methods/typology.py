"""K-Medoids types of many points, found on samples, that can be carried through a refit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import kmedoids
import numpy as np
import scipy  # Loads `optimize` on first use, which `assign` never makes.
from scipy.spatial.distance import cdist, pdist

from povwatch.methods.arrays import Floats, Integers
from povwatch.methods.metrics import adjusted_rand

_SAMPLES = 3
_SMALLEST_TYPE = 5  # Members; fewer are outliers, which the silhouette would reward.
# The silhouette that new types must gain to replace known ones. Merging asks more: it takes a
# name from readers, and the silhouette favours few types anyway.
_GAIN_TO_REPLACE, _GAIN_TO_MERGE = 0.05, 0.2
_SAME_TYPE_COSINE = 0.7
_TWIN_COSINE = 0.97  # The silhouette ignores scale, and would split a type by its noise.


@dataclass(frozen=True)
class Trial:
    """One number of types. `cost`, the mean distance to the medoid, draws the elbow."""

    k: int
    silhouette: float
    cost: float


@dataclass(frozen=True)
class Typology:
    medoids: Integers  # Positions among the points, largest type first, and zero last.
    silhouette: float
    stability: float  # Mean adjusted Rand index between these types and bootstrap refits.
    trials: list[Trial]


def assign(points: Floats, medoids: Floats) -> Integers:
    """Each point's nearest medoid. A medoid at zero takes only the points at zero."""
    distances = cdist(points, medoids)
    distances[np.ix_(points.any(axis=1), ~medoids.any(axis=1))] = np.inf
    return np.asarray(distances.argmin(axis=1))


def find_types(
    points: Floats,
    candidates: Sequence[int],
    *,
    k: int | None = None,
    known: Floats | None = None,
    sample_size: int = 1000,
    bootstraps: int = 10,
) -> Typology:
    """The types with the best silhouette among `candidates`, or `k` types if that is given.

    `known` holds the centres of earlier types. They are moved to the nearest medoids and kept,
    unless new types describe the points clearly better.

    Points at zero form one more type. Zero is near everything, so as an ordinary medoid it would
    gather every uncommon case under a type that says nothing.
    """
    moved = points.any(axis=1)
    if not moved.any():
        return Typology(np.array([0]), np.nan, np.nan, [Trial(1, np.nan, 0)])
    if known is not None:
        known = known[known.any(axis=-1)] if len(known) else None
    found = _find_types(points[moved], candidates, k, known, sample_size, bootstraps)
    zero = np.flatnonzero(~moved)[: int((~moved).sum() >= _SMALLEST_TYPE)]
    return replace(found, medoids=np.append(np.flatnonzero(moved)[found.medoids], zero))


def _find_types(
    points: Floats,
    candidates: Sequence[int],
    k: int | None,
    known: Floats | None,
    sample_size: int,
    bootstraps: int,
) -> Typology:
    random = np.random.default_rng(0)
    size = min(sample_size, len(points))
    samples = [
        _Sample(points, np.sort(random.choice(len(points), size, replace=False)))
        for _ in range(_SAMPLES if size < len(points) else 1)
    ]
    first = samples[0]
    most = min(len(np.unique(first.points.round(4), axis=0)), size // _SMALLEST_TYPE)
    k = None if k is None else max(1, min(k, most))
    counts = sorted({1, k or 1, *(count for count in candidates if count <= most)})
    found = {count: first.medoids(count) for count in counts}
    trials = [Trial(n, first.silhouette(found[n]), _cost(points, found[n])) for n in counts]
    usable = [t for t in trials[1:] if _are_distinct(points, found[t.k])]
    chosen = k or max(usable or trials[:1], key=lambda trial: trial.silhouette).k
    rivals = [found[chosen], *(sample.medoids(chosen) for sample in samples[1:])]
    medoids = min(rivals, key=lambda rival: _cost(points, rival))
    if known is not None and 1 < len(known) <= most and k in (None, len(known)):
        carried = first.medoids_near(known)
        needed = _GAIN_TO_MERGE if len(medoids) < len(known) else _GAIN_TO_REPLACE
        if first.silhouette(medoids) - first.silhouette(carried) < needed:
            medoids = carried
    sizes = _sizes(points, medoids)
    medoids = medoids[np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]]
    stability = first.stability(medoids, bootstraps, random)
    return Typology(medoids, first.silhouette(medoids), stability, trials)


def match(centres: Floats, known: Floats) -> Integers:
    """For each type, the position of the known type that it continues, or -1 if it is new."""
    continued = np.full(len(centres), -1)
    if len(known):
        # A centre at zero has no direction; the extra coordinate lets it match its like.
        ours, theirs = (
            np.pad(part, ((0, 0), (0, 1)), constant_values=1e-3) for part in (centres, known)
        )
        alike = 1 - cdist(ours, theirs, "cosine")
        alike[alike < _SAME_TYPE_COSINE] = 0
        matches = scipy.optimize.linear_sum_assignment(alike, maximize=True)
        for new, old in zip(*matches, strict=True):
            if alike[new, old]:
                continued[new] = old
    return continued


def _are_distinct(points: Floats, medoids: Integers) -> bool:
    has_twins = (1 - pdist(points[medoids], "cosine") > _TWIN_COSINE).any()
    return not has_twins and bool(_sizes(points, medoids).min() >= _SMALLEST_TYPE)


def _cost(points: Floats, medoids: Integers) -> float:
    return float(cdist(points, points[medoids]).min(axis=1).mean())


def _sizes(points: Floats, medoids: Integers) -> Integers:
    return np.bincount(assign(points, points[medoids]), minlength=len(medoids))


class _Sample:
    """Some of the points, with the distances between them. Medoids index all the points."""

    def __init__(self, population: Floats, positions: Integers) -> None:
        self.population, self.positions = population, positions
        self.points = population[positions].astype(np.float64)
        lengths = np.square(self.points).sum(axis=1)
        squared = lengths[:, None] + lengths - 2 * self.points @ self.points.T
        self.distances = np.sqrt(squared.clip(min=0), dtype=np.float32)
        np.fill_diagonal(self.distances, 0)

    def medoids(self, k: int) -> Integers:
        result = kmedoids.fasterpam(self.distances, k, random_state=0, n_cpu=1)
        return np.asarray(self.positions[result.medoids])

    def medoids_near(self, centres: Floats) -> Integers:
        # Unlike FasterPAM's swaps, alternating steps never jump to another part of the data.
        _, nearest = scipy.optimize.linear_sum_assignment(cdist(centres, self.points))
        start = nearest.astype(np.uintp)
        return np.asarray(self.positions[kmedoids.alternating(self.distances, start).medoids])

    def silhouette(self, medoids: Integers) -> float:
        labels = np.unique(assign(self.points, self.population[medoids]), return_inverse=True)[1]
        if not labels.any():
            return float("nan")
        return float(kmedoids.silhouette(self.distances, labels, n_cpu=1)[0])

    def stability(self, medoids: Integers, bootstraps: int, random: np.random.Generator) -> float:
        if len(medoids) == 1 or not bootstraps:
            return float("nan")
        labels = assign(self.points, self.population[medoids])
        agreements = []
        for _ in range(bootstraps):
            drawn = random.integers(len(self.population), size=len(self.positions))
            refit = _Sample(self.population, drawn).medoids(len(medoids))
            agreements.append(adjusted_rand(labels, assign(self.points, self.population[refit])))
        return float(np.mean(agreements))
