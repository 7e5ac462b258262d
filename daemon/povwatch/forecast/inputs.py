"""Turns the published relations into the forecaster's arrays."""

import re
from typing import Any

import numpy as np
import polars as pl

from povwatch.editions import DUE_ROWS, drop_changed, find_changes
from povwatch.forecast.stage import STAGE
from povwatch.methods.arrays import Floats, Integers
from povwatch.methods.histories import CORE, Examples, Histories, risk_directions
from povwatch.run import Run
from povwatch.settings import Settings
from povwatch.staging.evaluation import division_by_zero_unknown, naming_the_failure
from povwatch.staging.parsing import bracketed

TEST_ROWS = 15_000
NETWORK_WAVES = 8
DIRECTIONS = {"higher": -1, "lower": 1, None: 0}


def publish_outcomes(run: Run) -> None:
    db, outcome = run.db, run.settings.forecast.outcome
    find_changes(run, STAGE, outcome)
    drop_changed(db, by_row=["outcomes"])
    db.view("forecast/outcome_inputs")
    with (
        division_by_zero_unknown(db),
        naming_the_failure(db, {"forecast.outcome": outcome}, "outcome_inputs", ()),
    ):
        db.execute(
            f"insert into outcomes select household_id, year, {bracketed(outcome)}"
            f" from outcome_inputs where {DUE_ROWS}"
        )


def open_observations(run: Run) -> None:
    # The two lines need not rise together, so income is read against the one that matters.
    mentioned = re.search("stable|monitoring_line", run.settings.forecast.outcome, re.IGNORECASE)
    run.db.set(by_monitoring_line=bool(mentioned))
    run.db.temp("forecast/observations")
    run.db.temp("forecast/area_levels")


def open_pairs(run: Run) -> None:
    settings = run.settings.forecast
    run.db.set(
        training_rows=settings.training_rows,
        test_rows=TEST_ROWS,
        backtest_waves=settings.backtest_waves,
    )
    run.db.temp("forecast/pairs")
    run.db.temp("forecast/origins")


def directions(settings: Settings) -> Integers:
    return risk_directions([DIRECTIONS[feature.better] for feature in settings.features.values()])


def request(run: Run, relation: str) -> pl.DataFrame:
    """The relation's rows in a fixed order. `slot` is each one's row in what is read next."""
    run.db.execute(f"create or replace temp view requested as from {relation}")
    run.db.temp("forecast/wanted")
    return run.db.frame("forecast/requested_rows")


def read_histories(run: Run) -> Histories:
    core, features = run.db.frame("forecast/core_histories"), list(run.settings.features)
    values = np.empty((len(core), len(CORE) + 2 * len(features)), dtype=np.float32)
    values[:, : len(CORE)] = _matrix(core.select(*CORE))
    if features:
        present, means = np.hsplit(values[:, len(CORE) :], 2)
        present[:] = _matrix(run.db.frame("forecast/feature_values"))
        means[:] = _matrix(run.db.frame("forecast/feature_means"))
    values[np.isinf(values)] = np.nan
    return Histories(values, column(core, "relative_income", float), column(core, "grade"))


def read_sequences(run: Run, waves: int) -> Floats:
    """(rows, waves, indicators) for the network, oldest wave first and NaN where unseen."""
    run.db.set(waves=waves)
    frame = run.db.frame("forecast/sequences")
    slot, back = column(frame, "@slot"), column(frame, "@waves_back")
    values = _matrix(frame.drop("@slot", "@waves_back"))
    sequences = np.full((slot.max() + 1, waves, values.shape[1]), np.nan, dtype=np.float32)
    sequences[slot, waves - 1 - back] = values
    return sequences


def examples(rows: pl.DataFrame, histories: Histories) -> Examples:
    """The requested pairs. Weights are scaled so that a new case counts about once."""
    next_case, weight = column(rows, "next_case", bool), column(rows, "weight", float)
    new_cases = next_case & ~column(rows, "is_case", bool)
    return Examples(
        histories[column(rows, "slot")],
        column(rows, "next_year"),
        next_case,
        column(rows, "next_log_income", float),
        column(rows, "next_grade"),
        weight / (weight[new_cases].mean() if new_cases.any() else 1),
    )


def column(frame: pl.DataFrame, name: str, kind: type = int) -> Any:
    return frame[name].to_numpy().astype(kind)


def _matrix(frame: pl.DataFrame) -> Floats:
    return frame.cast(pl.Float32).to_numpy()
