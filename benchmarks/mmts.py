"""Screening, validation, distances and reasons on a synthetic panel of 36 variables in 3 waves."""

import numpy as np

from benchmarks.harness import households_argument, report, seconds
from povwatch.methods.mmts import Detector, Panel
from povwatch.methods.mmts_reasons import explain
from povwatch.methods.mmts_validation import validate

VARIABLES, INFORMATIVE, WAVES = 36, 16, 3


def synthetic(households: int, missed_waves: float, blanks: float) -> tuple[Panel, np.ndarray]:
    rng = np.random.default_rng(0)
    abnormal = rng.random(households) < 0.2
    values = rng.standard_normal((households, WAVES, VARIABLES), np.float32)
    values += rng.standard_normal((households, 1, VARIABLES), np.float32)
    values[abnormal, :, :INFORMATIVE] -= 1.5
    values[:, :-1][rng.random((households, WAVES - 1)) < missed_waves] = np.nan
    values[rng.random(values.shape) < blanks] = np.nan
    return Panel(values, values[:, -1, 0], np.ones(VARIABLES, int)), abnormal


def fit_and_score(panel: Panel, abnormal: np.ndarray) -> None:
    validate(panel, abnormal)
    detector = Detector.fit(panel, abnormal)
    detector.distances(panel)
    explain(detector, panel[detector.shortfalls.distances(panel) > detector.threshold])


def main() -> None:
    households = households_argument(__doc__)
    for name, gaps in {"complete": (0, 0), "5% missed waves, 1% blanks": (0.05, 0.01)}.items():
        data = synthetic(households, *gaps)
        taken = seconds(lambda data=data: fit_and_score(*data))
        report(f"{households:,} households, {name}", taken, "s", at_most=3)


if __name__ == "__main__":
    main()
