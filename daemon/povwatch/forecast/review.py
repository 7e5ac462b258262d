"""Publishes how the past forecasts did."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from povwatch.forecast.inputs import column
from povwatch.forecast.training import Backtest, PastForecast
from povwatch.methods.backtest import MODEL, Score, calibration_table
from povwatch.methods.trust import Verdict
from povwatch.run import Run
from povwatch.staging.expressions import per_household

MOST_GROUP_VALUES = 30


def publish_backtest(run: Run, backtest: Backtest, verdict: Verdict) -> None:
    if not backtest.trials:
        return
    scores = [*backtest.scores, *_grade_scores(backtest.forecasts)]
    kinds = [pl.String, pl.Int32, pl.String, pl.Float64, pl.Float64, pl.Float64]
    schema = dict(zip(Score._fields, kinds, strict=True))
    run.db.fill_from("forecast_scores", pl.DataFrame(scores, schema, orient="row"))
    names = ["position", "households", "probability", "observed"]
    bins = pl.DataFrame(calibration_table(backtest.trials), names, orient="row")
    run.db.fill_from("forecast_calibration", bins)
    whole = [
        forecast.rows.with_columns(risk=forecast.risk(verdict))
        for forecast in backtest.forecasts
        if forecast.is_whole
    ]
    if whole:
        run.db.register("past_forecasts", pl.concat(whole))
        run.db.set(high_share=run.settings.forecast.high_share)
        run.db.temp("forecast/checked")
        _open_groups(run)
        run.db.fill("forecast/forecast_hits")
        run.db.fill("forecast/forecast_misses")


def _grade_scores(forecasts: list[PastForecast]) -> Iterator[Score]:
    """How often the next grade was right, beside supposing that it would not change."""
    for forecast in forecasts:
        actual, origin = column(forecast.rows, "next_grade"), forecast.rows["origin"][0]
        known = (actual >= 0) & (forecast.histories.grade >= 0)
        weight = column(forecast.rows, "weight", float)
        if known.any():
            guesses = {MODEL: forecast.grades, "present_grade": forecast.histories.grade}
            for name, guess in guesses.items():
                right = np.average(guess == actual, weights=known * weight)
                yield Score(name, origin, "grade_accuracy", float(right))


def _open_groups(run: Run) -> None:
    run.db.run("forecast/no_groups")
    if groups := run.settings.forecast.groups:
        per_household(run, "household_groups", groups)
        run.db.fill("forecast/group_members")
    run.db.set(most_values=MOST_GROUP_VALUES)
    for row in run.db.rows("forecast/fine_groups"):
        message = run.say("forecast.too_many_values", most=MOST_GROUP_VALUES, **row)
        run.problem("forecast_group", row["name"], message, needs_person=False)
        run.db.execute("delete from group_members where grouped_by = ?", [row["name"]])
