"""The stage's work: distances and reasons for every household, and a record of each space."""

from itertools import compress
from typing import Any

import numpy as np
import polars as pl

from povwatch.methods.arrays import Integers
from povwatch.methods.mmts_reasons import explain
from povwatch.mmts.cohort import Cohort, read_cohort
from povwatch.mmts.spaces import FittedSpace, members, spaces_in_force
from povwatch.run import Run

BLOCK = 20_000


def score_households(run: Run) -> None:
    cohort = read_cohort(run)
    spaces = spaces_in_force(run, cohort)
    scored: list[tuple[pl.DataFrame, pl.DataFrame]] = []
    for space in spaces:
        _publish_space(run, cohort, space)
        rows = members(space, spaces, cohort.households["county"])
        blocks = np.array_split(rows, len(rows) // BLOCK + 1)
        scored += [score_rows(cohort, space, block) for block in blocks]
    distances, shortfalls = zip(*scored, strict=True)
    run.db.register("mmd_distances", pl.concat(distances))
    run.db.register("mmd_shortfalls", pl.concat(shortfalls))
    run.db.fill("mmts/mmd")
    run.db.set(mmd_features=run.db.value("select list(distinct feature) from mmd_gains where kept"))
    run.db.fill("mmts/mmd_reasons")


def score_rows(
    cohort: Cohort, space: FittedSpace, rows: Integers
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A row per household, and a row per flagged household, variable and wave worth citing."""
    detector, panel = space.detector, cohort.panel[rows]
    adverse = detector.shortfalls.distances(panel)
    flagged = adverse > space.threshold
    why = explain(detector, panel[flagged])
    long_standing = np.full(len(rows), np.nan)
    long_standing[flagged] = np.where(why.has_past, why.long_standing, np.nan)
    distances = pl.DataFrame(
        {
            "place": rows,
            "distance": detector.distances(panel),
            "adverse_distance": adverse,
            "threshold": np.full(len(rows), space.threshold),
            "flagged": flagged,
            "long_standing": long_standing,
        },
        nan_to_null=True,
    ).with_columns(space=pl.lit(space.county, pl.String))

    household, wave, variable = np.nonzero(why.short)
    shortfalls = pl.DataFrame(
        {
            "place": rows[flagged][household],
            "lag": why.short.shape[1] - 1 - wave,
            "feature": pl.Series(compress(cohort.features, detector.kept)).gather(variable),
            "share": why.shares[household, variable],
            "reference_mean": detector.typical[wave, variable],
        }
    )
    return distances, shortfalls


def _publish_space(run: Run, cohort: Cohort, space: FittedSpace) -> None:
    def fill(relation: str, **columns: Any) -> None:
        frame = pl.DataFrame(columns).with_columns(space=pl.lit(space.county, pl.String))
        run.db.fill_from(relation, frame.fill_nan(None))

    detector, validation = space.detector, space.validation
    factors = list(compress(cohort.features, detector.candidates))
    gains = np.full(len(cohort.features), np.nan)
    gains[detector.candidates] = detector.screening.gains
    fill(
        "mmd_spaces",
        waves=cohort.panel.values.shape[1],
        reference_households=space.reference_households,
        abnormal_households=space.abnormal_households,
        valid=validation.valid,
        threshold=space.threshold,
        circular=cohort.circular,
    )
    fill("mmd_gains", feature=cohort.features, gain=gains, kept=detector.kept)
    fill(
        "mmd_runs",
        run=np.arange(len(detector.screening.array)) + 1,
        features=[list(compress(factors, used)) for used in detector.screening.array],
        signal_to_noise=detector.screening.ratios,
    )
    if validation.scores:
        fill(
            "mmd_roc",
            false_positive_rate=validation.false_positive_rates,
            true_positive_rate=validation.true_positive_rates,
        )
        fill(
            "mmd_scores",
            model=f"mmts/{space.county}" if space.county else "mmts",
            year=cohort.households["year"].max(),
            metric=list(validation.scores),
            value=list(validation.scores.values()),
        )
