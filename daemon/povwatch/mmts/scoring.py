"""The stage's work: distances and reasons for every household, and a record of each space."""

from itertools import compress
from typing import Any

import numpy as np
import polars as pl

from povwatch.editions import find_changes, make_all_due
from povwatch.methods.arrays import Integers
from povwatch.methods.mmts_reasons import explain
from povwatch.mmts.cohort import Cohort, cohort_of_groups, open_groups
from povwatch.mmts.spaces import FittedSpace, members, refit_spaces, shelf_of_spaces, stored_spaces
from povwatch.mmts.stage import STAGE
from povwatch.run import Run
from povwatch.schema import create_relation

BLOCK = 20_000


def score_households(run: Run) -> None:
    find_changes(run, STAGE, [run.settings.mmts, run.db.rows("mmts/lined")])
    if not _score_changed(run):
        _score_all(run)


def _score_changed(run: Run) -> bool:
    """Scores only the households whose rows changed, if the published spaces still serve."""
    db = run.db
    waves = db.value("select max(waves) from mmd_spaces")
    spaces = stored_spaces(run, shelf_of_spaces(run, waves)) if waves else []
    if not spaces or open_groups(run) > waves:
        return False
    db.run("mmts/forget_changed")
    if db.value("select count(*) from mmd_households"):
        _publish_distances(run, cohort_of_groups(run, waves), spaces)
    return True


def _score_all(run: Run) -> None:
    db = run.db
    make_all_due(db)
    waves = open_groups(run)
    shelf = shelf_of_spaces(run, waves)
    spaces = stored_spaces(run, shelf)
    for relation in STAGE.writes:
        create_relation(db, relation)
    cohort = cohort_of_groups(run, waves)
    spaces = spaces or refit_spaces(run, shelf, cohort)
    for space in spaces:
        _publish_space(run, cohort, space)
    _publish_distances(run, cohort, spaces)


def _publish_distances(run: Run, cohort: Cohort, spaces: list[FittedSpace]) -> None:
    scored: list[tuple[pl.DataFrame, pl.DataFrame]] = []
    for space in spaces:
        rows = members(space, spaces, cohort.households["county"])
        starts = range(0, len(rows), BLOCK)
        scored += [score_rows(cohort, space, rows[start : start + BLOCK]) for start in starts]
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
    places = cohort.households["place"].to_numpy()[rows]
    adverse = detector.shortfalls.distances(panel)
    flagged = adverse > space.threshold
    why = explain(detector, panel[flagged])
    long_standing = np.full(len(rows), np.nan)
    long_standing[flagged] = np.where(why.has_past, why.long_standing, np.nan)
    distances = pl.DataFrame(
        {
            "place": places,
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
            "place": places[flagged][household],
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
