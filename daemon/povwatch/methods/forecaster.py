"""The default forecaster: boosted trees, a logistic regression and a model of next income.

`Parts` holds what is costly to fit and gives each part's log odds. `blend.py` mixes them.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import xgboost

from povwatch.methods.arrays import Floats, Integers
from povwatch.methods.drift import group_shifts
from povwatch.methods.histories import COLUMN, CORE, GRADES, Examples, Histories
from povwatch.methods.income_outlook import IncomeOutlook
from povwatch.methods.linear import Scale, line, logistic, logistic_within, sigmoid

BINS, ROUNDS, SKETCH_ROWS = 48, 60, 5_000
TREES = {
    "objective": "binary:logistic",
    "max_depth": 3,
    "eta": 0.1,
    "min_child_weight": 5,
    "reg_lambda": 20,
    "colsample_bynode": 0.4,
    "max_bin": BINS,
    "seed": 0,
}
CORE_PENALTY, FEATURE_PENALTY = 15.0, 80.0
# Households that are already cases teach much the same lesson, but the forecast is not for them.
WEIGHT_OF_CASES = 0.3
GRADE_ROWS, FEWEST_OF_A_GRADE = 15_000, 20
BLOCK = 4_096


@dataclass(frozen=True)
class Parts:
    scale: Scale
    trees: Integers  # the booster's own bytes
    regression: Floats
    outlook: IncomeOutlook
    grades: Floats  # a row of coefficients for "at least this grade", from the second grade up

    @classmethod
    def fit(cls, examples: Examples, directions: Integers) -> "Parts":
        values = examples.histories.values
        scale = Scale.fit(values)
        scaled = scale(values)
        is_core = np.arange(values.shape[1]) < len(CORE)
        weight = examples.weight * np.where(examples.eligible, 1, WEIGHT_OF_CASES)
        penalty = np.where(is_core, CORE_PENALTY, FEATURE_PENALTY)
        # Each wave has its own level. Otherwise whatever grows with time, such as a history's
        # length, would soak up a trend in poverty, and hide it from the correction for drift.
        labels = examples.next_case
        regression, waves = logistic_within(examples.next_year, scaled, labels, weight, penalty)
        start = float(group_shifts(waves, labels, weight, np.zeros(len(labels), int))[0][0])
        # Sketching the bins costs more than the boosting, and a sample does as well.
        bins = xgboost.QuantileDMatrix(values[:: len(values) // SKETCH_ROWS + 1], max_bin=BINS)
        matrix = xgboost.QuantileDMatrix(
            values, labels, weight=weight, base_margin=start + waves, ref=bins, max_bin=BINS
        )
        own = {
            "monotone_constraints": tuple(directions.tolist()),
            "base_score": float(sigmoid(np.array(start))),
        }
        booster = xgboost.train(TREES | own, matrix, ROUNDS)
        return cls(
            scale,
            np.frombuffer(booster.save_raw(), dtype=np.uint8),
            regression,
            IncomeOutlook.fit(scaled, examples),
            _fit_grades(scaled, examples),
        )

    @cached_property
    def booster(self) -> xgboost.Booster:
        return xgboost.Booster(model_file=bytearray(self.trees.tobytes()))

    def predict(self, histories: Histories) -> tuple[Floats, Integers]:
        """Log odds from the trees, the regression and the income outlook; and the next grade."""
        margins = np.empty((len(histories), 3))
        grades = np.empty(len(histories), dtype=np.int8)
        for start in range(0, len(histories), BLOCK):
            rows = slice(start, start + BLOCK)
            block = histories[rows]
            scaled = self.scale(block.values)
            margins[rows, 0] = self.booster.inplace_predict(block.values, predict_type="margin")
            margins[rows, 1] = line(self.regression, scaled)
            margins[rows, 2] = self.outlook.margin(scaled)
            grades[rows] = self._likeliest_grade(scaled, block.grade)
        return margins, grades

    def contributions(self, histories: Histories, weights: Floats) -> Floats:
        """What each column adds to each row's log odds, with the parts mixed by `weights`."""
        scaled = self.scale(histories.values)
        matrix = xgboost.DMatrix(histories.values)
        trees = self.booster.predict(matrix, pred_contribs=True, approx_contribs=True)[:, :-1]
        return np.asarray(
            weights[0] * trees
            + weights[1] * scaled * self.regression[1:]
            + weights[2] * self.outlook.contributions(scaled)
        )

    def _likeliest_grade(self, scaled: Floats, grade: Integers) -> Integers:
        columns = _grade_columns(scaled, grade)
        at_least = np.column_stack([sigmoid(line(row, columns)) for row in self.grades])
        return np.asarray(np.argmin(np.diff(at_least, prepend=1, append=0), axis=1))


def _grade_columns(scaled: Floats, grade: Integers) -> Floats:
    # Grades mostly persist, so the present one enters at a scale that the penalty barely touches.
    present = 5 * (grade[:, None] >= np.arange(1, len(GRADES)))
    return np.hstack([scaled, present], dtype=np.float32)


def _fit_grades(scaled: Floats, examples: Examples) -> Floats:
    known = np.flatnonzero(examples.next_grade >= 0)
    known = known[:: len(known) // GRADE_ROWS + 1]
    columns = _grade_columns(scaled[known], examples.histories.grade[known])
    penalty = np.full(columns.shape[1], 30.0)
    penalty[[COLUMN["deprived_count"], COLUMN["mean_score"]]] = 3
    reached, weight = examples.next_grade[known], examples.weight[known]
    fitted = np.zeros((len(GRADES) - 1, columns.shape[1] + 1))
    for row, grade in enumerate(range(1, len(GRADES))):
        if (examples.histories.grade[known] >= grade).sum() >= FEWEST_OF_A_GRADE:
            fitted[row] = logistic(columns, reached >= grade, weight, penalty)
        else:  # too rare to learn: those who have the grade keep it, and nobody else gets it
            fitted[row, [0, scaled.shape[1] + grade]] = -10, 4
    return fitted
