"""Mixes the forecaster's parts and the two simple rankings into one calibrated log odds."""

from dataclasses import dataclass

import numpy as np

from povwatch.methods.arrays import Floats
from povwatch.methods.drift import group_shifts, next_shift
from povwatch.methods.histories import Examples, Histories
from povwatch.methods.linear import line, logistic_within

BASELINES = ("lowest_income", "highest_score")
SIGNALS = ("trees", "regression", "income_outlook", *BASELINES)
SHARES = (2.0, 1.0, 2.0, 1.0, 0.0)
OF_INCOME = [SIGNALS.index("income_outlook"), SIGNALS.index("lowest_income")]
LEAST_SLOPE = 0.01
CASES_FOR_SHARES, CASES_FOR_SLOPE = 5_000, 150


def typical_values(histories: Histories) -> Floats:
    """The median income and deprivation score: where an unknown one is ranked."""
    columns = (histories.income, histories.column("score"))
    return np.array([np.nanmedian(c) if not np.isnan(c).all() else 0 for c in columns])


def baselines(histories: Histories, typical: Floats) -> Floats:
    """A column for each of BASELINES, higher for more at risk."""
    income = np.nan_to_num(histories.income, nan=typical[0])
    score = np.nan_to_num(histories.column("score"), nan=typical[1])
    return np.column_stack([-np.arcsinh(2 * income), 4 * score])


@dataclass(frozen=True)
class Blend:
    coefficients: Floats  # the intercept, then one for each of SIGNALS
    typical: Floats
    wave_variance: float  # of next wave's shift in log odds

    @classmethod
    def of_baselines(cls, histories: Histories) -> "Blend":
        """A ranking, not log odds: by income, and among equal incomes by deprivation score."""
        return cls(np.array([0, 0, 0, 0, 1, 1e-9]), typical_values(histories), 0.0)

    @classmethod
    def fit(
        cls, margins: Floats, examples: Examples, baseline: str = BASELINES[0], lean: float = 0
    ) -> "Blend":
        """`margins` are the parts' on `examples`; `lean` is the share given to `baseline`."""
        rows = examples.eligible
        histories, labels = examples.histories[rows], examples.next_case[rows]
        weight, waves, margins = examples.weight[rows], examples.next_year[rows], margins[rows]
        typical = typical_values(histories)
        signals = np.column_stack([margins, baselines(histories, typical)])

        def slopes(columns: Floats) -> Floats:
            fitted = logistic_within(waves, columns, labels, weight, 1)[0]
            return np.maximum(fitted[1:], LEAST_SLOPE)

        def slope(signal: Floats) -> float:
            return float(slopes(signal[:, None])[0])

        # Multiplied by these, every signal is in log odds.
        units = np.array([1, 1, 1, *map(slope, signals.T[-len(BASELINES) :])])
        shares = np.array(SHARES)
        shares[OF_INCOME] *= _relevance_of_income(margins, weight)
        # The parts have seen these rows, which flatters them, and most where cases are few. So
        # the shares and the slope that fit best here are believed in proportion to the cases.
        cases = labels.sum()
        best = slopes(signals * units)
        shares = CASES_FOR_SHARES * shares / shares.sum() + cases * best / best.sum()
        shares *= (1 - lean) / shares.sum()
        shares[SIGNALS.index(baseline)] += lean
        mix = shares * units
        mix *= slope(signals @ mix) ** (cases / (cases + CASES_FOR_SLOPE))
        level = group_shifts(signals @ mix, labels, weight, np.zeros_like(waves))[0][0]
        shift, variance = next_shift(*group_shifts(signals @ mix + level, labels, weight, waves))
        return cls(np.append(level + shift, mix), typical, variance)

    def risk(self, margins: Floats, histories: Histories) -> Floats:
        signals = np.column_stack([margins, baselines(histories, self.typical)])
        return line(self.coefficients, signals)


def _relevance_of_income(margins: Floats, weight: Floats) -> float:
    """From 0 to 1: how much of what the other parts tell apart the income outlook does too."""
    pair = np.array([margins[:, 2], margins[:, :2].mean(axis=1)])
    outlook, others = np.diag(np.cov(pair, aweights=weight, ddof=0))
    return float(min(1, outlook / (others + 1e-9)))
