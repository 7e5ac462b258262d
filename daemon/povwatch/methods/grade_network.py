"""AOA-VMD-BiLSTM: a class for each household from its own past.

A history is (rows, waves, indicators), oldest wave first, ending at the wave that the prediction
is made from, with NaN wherever nothing was observed. Rows never mix, and their order is immaterial.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from povwatch.methods import archimedes, lstm, vmd
from povwatch.methods.arrays import Flags, Floats, Integers

MOST_MODES = 10
PENALTIES = (200.0, 3500.0)
TUNING_SERIES = 48
VALIDATION_SHARE = 0.15


@dataclass(frozen=True)
class Encoder:
    """Turns histories into the network's inputs. Each array holds one value per indicator."""

    waves: Integers  # One value: the length of history that the network reads.
    low: Floats
    span: Floats
    typical: Floats
    modes: Integers  # 0 where the indicator is not decomposed
    penalties: Floats

    def scaled(self, histories: Floats) -> Floats:
        """In [0, 1]. A gap takes the household's previous value, else its next, else the median."""
        values = np.clip((self._window(histories) - self.low) / self.span, 0, 1)
        for sweep in (values, values[:, ::-1]):
            for wave in range(1, sweep.shape[1]):
                np.copyto(sweep[:, wave], sweep[:, wave - 1], where=np.isnan(sweep[:, wave]))
        return np.where(np.isnan(values), self.typical, values)

    def sequences(self, histories: Floats) -> Floats:
        """Per wave: whether it was seen, then each indicator, or its modes and what they leave."""
        seen = np.isfinite(self._window(histories)).max(axis=2)
        values = self.scaled(histories)
        channels: list[NDArray[Any]] = [seen[:, None]]
        for column, modes in enumerate(self.modes):
            series = values[:, :, column]
            rest = series[:, None]
            if modes:
                parts, _ = vmd.decompose(series, int(modes), self.penalties[column])
                rest = rest - parts.sum(axis=1, keepdims=True)
                channels += [parts[:, :1] - self.typical[column], parts[:, 1:], rest]
            else:
                channels.append(rest - self.typical[column])
        return np.concatenate(channels, axis=1, dtype=np.float32).transpose(0, 2, 1)

    def _window(self, histories: Floats) -> Floats:
        waves = int(self.waves[0])
        recent = np.asarray(histories[:, -waves:], dtype=np.float64)
        padding = ((0, 0), (waves - recent.shape[1], 0), (0, 0))
        return np.pad(
            np.where(np.isfinite(recent), recent, np.nan), padding, constant_values=np.nan
        )


@dataclass(frozen=True)
class GradeNetwork:
    encoder: Encoder
    weights: lstm.Weights

    def probabilities(self, histories: Floats) -> Floats:
        """(rows, classes). A history longer than those trained on is cut, a shorter one padded."""
        blocks = np.array_split(histories, len(histories) // lstm.BLOCK + 1)
        return np.concatenate(
            [lstm.probabilities(self.weights, self.encoder.sequences(block)) for block in blocks]
        )

    def predict(self, histories: Floats) -> Integers:
        return np.asarray(self.probabilities(histories).argmax(axis=1))

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {f"encoder_{name}": array for name, array in vars(self.encoder).items()} | {
            f"weights_{name}": array for name, array in self.weights.items()
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        """Keys that `to_arrays` did not write are ignored."""

        def part(prefix: str) -> dict[str, Any]:
            return {k.removeprefix(prefix): v for k, v in arrays.items() if k.startswith(prefix)}

        return cls(Encoder(**part("encoder_")), part("weights_"))


def fit_grade_network(
    histories: Floats,
    labels: Integers,
    *,
    classes: int = 3,
    decompose: bool = True,
    bidirectional: bool = True,
    households: Integers | None = None,
    epochs: int = lstm.EPOCHS,
    seed: int = 0,
) -> GradeNetwork:
    """Learns `labels`, 0 to `classes - 1`. Without `decompose` it is the plain (Bi)LSTM.

    Where a household gives several rows, `households` numbers them, so that all of its rows fall
    on one side of the validation split.
    """
    order = np.lexsort([labels, *histories.reshape(len(histories), -1).T])
    histories, labels = histories[order], labels[order]
    owners = np.arange(len(order)) if households is None else households[order]
    rng = np.random.default_rng(seed)
    encoder = _fit_encoder(histories, decompose, rng)
    weights = lstm.train(
        encoder.sequences(histories),
        labels,
        classes,
        _validation_rows(owners, rng),
        bidirectional=bidirectional,
        epochs=epochs,
        seed=seed,
    )
    return GradeNetwork(encoder, weights)


def tune_decomposition(series: Floats, seed: int = 0) -> tuple[int, float]:
    """The number of modes and the penalty that minimise the mean least envelope entropy."""
    most = min(MOST_MODES, max(2, series.shape[1] // 2))

    @cache
    def entropy(modes: int, penalty: float) -> float:
        parts, _ = vmd.decompose(series, modes, penalty, tolerance=1e-5)
        return float(vmd.envelope_entropy(parts).min(axis=1).mean())

    def rounded(point: Floats) -> tuple[int, float]:
        return round(point[0]), float(round(point[1], -1))

    lower, upper = np.array([1.51, PENALTIES[0]]), np.array([most + 0.49, PENALTIES[1]])
    found = archimedes.minimise(lambda point: entropy(*rounded(point)), lower, upper, seed=seed)
    return rounded(found.position)


def _fit_encoder(histories: Floats, decompose: bool, rng: np.random.Generator) -> Encoder:
    _, waves, indicators = histories.shape
    low, span, typical = np.array([_range(histories[:, :, j]) for j in range(indicators)]).T
    modes, penalties = np.zeros(indicators, np.int64), np.zeros(indicators)
    encoder = Encoder(np.array([waves]), low, span, typical, modes, penalties)
    if decompose:
        for column, series in enumerate(encoder.scaled(histories).transpose(2, 0, 1)):
            moving = series[np.ptp(series, axis=1) > 0]
            if len(moving):
                sample = rng.permutation(moving)[:TUNING_SERIES]
                modes[column], penalties[column] = tune_decomposition(
                    sample, int(rng.integers(2**31))
                )
    return encoder


def _range(values: Floats) -> tuple[float, float, float]:
    """Low end, span and scaled median. Percentiles keep one typing error from setting the scale."""
    known = values[np.isfinite(values)]
    if not len(known):
        return 0.0, np.inf, 0.0
    low, median, high = np.percentile(known, [1, 50, 99])
    if low == high:
        low, high = known.min(), known.max()
    span = (high - low) or np.inf  # What never varied in training is never read.
    return low, span, (median - low) / span


def _validation_rows(owners: Integers, rng: np.random.Generator) -> Flags:
    firsts = np.sort(np.unique(owners, return_index=True)[1])
    chosen = rng.permutation(firsts)[: int(VALIDATION_SHARE * len(firsts))]
    return np.isin(owners, owners[chosen])
