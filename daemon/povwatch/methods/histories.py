"""The forecaster's inputs: one row per household and wave, describing its past up to that wave."""

from dataclasses import dataclass, fields

import numpy as np

from povwatch.methods.arrays import Flags, Floats, Integers

# The leading columns, each with the way it moves risk: up, down, or 0 for either.
# Each feature's present value follows them, then each feature's running mean.
CORE = {
    "log_income": -1,
    "mean_log_income": -1,
    "lowest_log_income": -1,
    "highest_log_income": -1,
    "previous_log_income": -1,
    "log_income_spread": 0,
    "log_income_trend": 0,
    "area_log_income": -1,
    "is_case": 1,
    "case_share": 1,
    "area_case_share": 1,
    "score": 1,
    "mean_score": 1,
    "deprived_count": 1,
    "newness": 0,
}
COLUMN = {name: position for position, name in enumerate(CORE)}
GRADES = ("low", "medium", "high")


def risk_directions(feature_directions: list[int]) -> Integers:
    return np.array([*CORE.values(), *feature_directions, *feature_directions])


@dataclass(frozen=True)
class Histories:
    """Grades are positions in GRADES, with -1 for unknown. `income` is only used for its order."""

    values: Floats
    income: Floats
    grade: Integers

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Flags | Integers | slice) -> "Histories":
        return Histories(*(getattr(self, field.name)[rows] for field in fields(self)))

    def column(self, name: str) -> Floats:
        return self.values[:, COLUMN[name]]


@dataclass(frozen=True)
class Examples:
    """Histories with what the next wave brought. `weight` is the rows that each stands for."""

    histories: Histories
    next_year: Integers
    next_case: Flags
    next_log_income: Floats
    next_grade: Integers
    weight: Floats

    @property
    def eligible(self) -> Flags:
        return np.asarray(self.histories.column("is_case") == 0)
