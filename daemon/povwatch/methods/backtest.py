"""Scores past forecasts against what followed, with intervals, and judges how far to trust them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from povwatch.methods import metrics
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.methods.metrics import Ranking

MODEL = "default"
PERCENTS = (5, 10, 20)
RANKING_METRICS = (*(f"caught_{percent}" for percent in PERCENTS), "auc", "average_precision")
CAUGHT = RANKING_METRICS.index("caught_10")
# The bootstrap redraws lots of households, over coarsened rankings, so its cost does not grow.
LOTS, REDRAWS, STEPS = 100, 200, 400


@dataclass(frozen=True)
class Trial:
    """One origin's eligible households that were seen again."""

    origin: int
    labels: Flags
    probability: Floats
    rankings: dict[str, Floats]  # MODEL and its rivals; higher is more at risk
    lot: Integers  # below LOTS, and the same for a household at every origin
    weight: Floats  # the households that each row stands for


class Score(NamedTuple):
    model: str
    year: int | None  # the origin, or None for all origins pooled
    metric: str
    value: float
    low: float | None = None
    high: float | None = None


def score_trials(trials: Sequence[Trial]) -> list[Score]:
    """Every metric at each origin and pooled, with 95% intervals.

    A rival that tells nobody apart is left out, unless it does at another origin.
    """
    if not trials:
        return []
    names = [
        name
        for name in trials[0].rankings
        if name == MODEL or any(np.ptp(trial.rankings[name]) for trial in trials)
    ]
    redraws = np.random.default_rng(0).multinomial(LOTS, np.full(LOTS, 1 / LOTS), REDRAWS)
    draws = np.vstack([np.ones(LOTS), redraws])
    tallies = [
        {name: _tally(trial, trial.rankings[name], draws) for name in names} for trial in trials
    ]
    scores: list[Score] = []
    for trial, tally in zip(trials, tallies, strict=True):
        scores += _ranking_scores(trial.origin, tally)
        scores += _probability_scores(trial.origin, [trial], draws)
    pooled = {name: np.sum([tally[name] for tally in tallies], axis=0) for name in names}
    scores += _ranking_scores(None, pooled)
    scores += _probability_scores(None, trials, draws)
    return [score for score in scores if np.isfinite(score.value)]


def _tally(trial: Trial, scores: Floats, draws: Floats) -> Floats:
    """Each metric times the cases, then the cases: exact in row 0, then coarse for each draw."""
    place = metrics.places(scores)
    exact = Ranking.from_places(trial.labels, place, trial.weight)
    # Steps are finest at the top of the list, where the metrics look.
    above = (np.cumsum(exact.rows) - exact.rows) / exact.rows.sum()
    step = (np.sqrt(np.abs(above)) * STEPS).astype(int)[place]
    rows = draws @ _by_lot(trial.lot, step, STEPS, trial.weight)
    cases = draws @ _by_lot(trial.lot, step, STEPS, trial.weight * trial.labels)
    tally = np.array([_measures(ranking) for ranking in (exact, *map(Ranking, rows, cases))])
    return np.asarray(np.nan_to_num(tally))


def _measures(ranking: Ranking) -> Floats:
    caught = [ranking.caught(percent / 100) for percent in PERCENTS]
    values = np.array([*caught, ranking.auc(), ranking.average_precision(), 1])
    return np.asarray(values * ranking.cases.sum())


def _by_lot(lot: Integers, column: Integers, columns: int, amounts: Floats) -> Floats:
    sums = np.bincount(lot.astype(int) * columns + column, amounts, LOTS * columns)
    return np.asarray(sums, dtype=np.float64).reshape(LOTS, columns)


def _ranking_scores(year: int | None, tallies: dict[str, Floats]) -> Iterator[Score]:
    for name, tally in tallies.items():
        for column, metric in enumerate(RANKING_METRICS):
            shares = _divide(tally[:, column], tally[:, -1])
            yield Score(name, year, metric, *_interval(shares[0], shares[1:], most=1))
        if name != MODEL:
            gains = _divide(tallies[MODEL][:, CAUGHT], tally[:, CAUGHT])
            yield Score(MODEL, year, f"gain_over_{name}", *_interval(gains[0], gains[1:]))


def _probability_scores(
    year: int | None, trials: Sequence[Trial], draws: Floats
) -> Iterator[Score]:
    labels, probability, lot, weight = _joined(trials)
    bin_of = metrics.calibration_bins(probability, weights=weight)
    rows, promised, seen, squared = (
        draws @ _by_lot(lot, bin_of, bin_of.max() + 1, weight * amount)
        for amount in (1, probability, labels, np.square(probability - labels))
    )
    for metric, part, whole in (
        ("brier", squared, rows),
        ("calibration_error", np.abs(promised - seen), rows),
        ("expected_over_observed", promised, seen),
    ):
        values = _divide(part.sum(axis=1), whole.sum(axis=1))
        yield Score(MODEL, year, metric, *_interval(values[0], values))
    yield Score(MODEL, year, "households", round(weight.sum()))
    yield Score(MODEL, year, "cases", round(weight[labels].sum()))


def calibration_table(trials: Sequence[Trial]) -> list[tuple[int, int, float, float]]:
    """For each tenth by probability: its number, rows, mean probability and observed rate."""
    if not trials:
        return []
    labels, probability, _, weight = _joined(trials)
    bin_of = metrics.calibration_bins(probability, weights=weight)
    total, promised, seen = (np.bincount(bin_of, weight * x) for x in (1, probability, labels))
    return [
        (index + 1, round(rows), promised[index] / rows, seen[index] / rows)
        for index, rows in enumerate(total.tolist())
    ]


def _joined(trials: Sequence[Trial]) -> tuple[Flags, Floats, Integers, Floats]:
    return (
        np.concatenate([trial.labels for trial in trials]),
        np.concatenate([trial.probability for trial in trials]),
        np.concatenate([trial.lot for trial in trials]),
        np.concatenate([trial.weight for trial in trials]),
    )


def _divide(part: Floats, whole: Floats) -> Floats:
    return np.asarray(part / np.where(whole > 0, whole, np.nan))


def _interval(value: float, drawn: Floats, most: float = np.inf) -> tuple[float, float, float]:
    """`drawn` starts with the estimate on the undrawn sample, from which the others stray."""
    strays = (drawn - drawn[0])[np.isfinite(drawn)]
    below, above = np.quantile(strays, [0.025, 0.975]) if len(strays) else (0, 0)
    low, high = max(value + min(below, 0), 0), min(value + max(above, 0), most)
    return float(value), float(low), float(high)
