"""Risk from where next wave's income is likely to lie, and how widely it may stray.

Every household's next income teaches this model, not only the few that become cases.
"""

from dataclasses import dataclass

import numpy as np

from povwatch.methods.arrays import Floats
from povwatch.methods.histories import COLUMN, CORE, Examples
from povwatch.methods.linear import line, logistic, ridge

FEWEST_INCOMES = 30
# Far from the edge, a change of income says little about crossing it.
BELOW, ABOVE = 0.7, 1.4


@dataclass(frozen=True)
class IncomeOutlook:
    level: Floats  # next log income over the edge at which households become cases
    spread: Floats  # the mean absolute error of that
    least_spread: float
    odds: Floats  # from the margin of safety and present income to log odds

    @classmethod
    def fit(cls, scaled: Floats, examples: Examples) -> "IncomeOutlook":
        known = ~np.isnan(examples.next_log_income)
        nothing = np.zeros(scaled.shape[1] + 1)
        if known.sum() < FEWEST_INCOMES:
            return cls(nothing, nothing, 1.0, np.zeros(3))
        columns, weight = scaled[known], examples.weight[known]
        income = examples.next_log_income[known]
        # For an outcome that is a line this finds the line, whichever one it is.
        case_share = np.average(examples.next_case[known], weights=weight)
        edge = np.quantile(income, case_share, weights=weight, method="inverted_cdf")
        target = np.clip(income - edge, -BELOW, ABOVE)
        penalty = np.where(np.arange(scaled.shape[1]) < len(CORE), 30.0, 500.0)
        level = ridge(columns, target, weight, penalty)
        error = np.abs(target - line(level, columns))
        least_spread = 0.4 * float(np.average(error, weights=weight)) + 1e-3
        unscored = cls(level, ridge(columns, error, weight, 1000), least_spread, np.zeros(3))
        rows = examples.eligible
        signals = unscored._signals(scaled[rows])
        odds = logistic(signals, examples.next_case[rows], examples.weight[rows], 2)
        return cls(level, unscored.spread, least_spread, odds)

    def margin(self, scaled: Floats) -> Floats:
        return line(self.odds, self._signals(scaled))

    def contributions(self, scaled: Floats) -> Floats:
        """Each column's part in the log odds, to first order."""
        spread = self._spread(scaled)[:, None]
        level = line(self.level, scaled)[:, None]
        slopes = (self.level[1:] - level / spread * self.spread[1:]) / np.hypot(level, 2 * spread)
        parts = 2 * self.odds[1] * slopes * scaled
        parts[:, COLUMN["log_income"]] += self.odds[2] * scaled[:, COLUMN["log_income"]]
        return np.asarray(parts)

    def _spread(self, scaled: Floats) -> Floats:
        return np.maximum(line(self.spread, scaled), self.least_spread)

    def _signals(self, scaled: Floats) -> Floats:
        safety = 2 * np.arcsinh(line(self.level, scaled) / self._spread(scaled) / 2)
        return np.column_stack([safety, scaled[:, COLUMN["log_income"]]])
