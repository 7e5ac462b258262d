"""Forecasts from the latest wave, for the households that have no kept forecast."""

import math

import numpy as np
import polars as pl

from povwatch.forecast.fitted import Fitted
from povwatch.forecast.reasons import publish_reasons, usual_household
from povwatch.methods.arrays import Flags, Floats
from povwatch.methods.histories import GRADES, Histories
from povwatch.methods.linear import sigmoid
from povwatch.run import Run
from povwatch.settings.forecast import ForecastSettings


def score(run: Run, fitted: Fitted, rows: pl.DataFrame, histories: Histories) -> None:
    """A new forecaster also takes its band limits from these rows, which are then everyone."""
    risk, grades = fitted.predict(histories)
    if fitted.network:
        from povwatch.forecast.network import next_grades

        grades = next_grades(run, fitted.network)
    if not fitted.cuts:
        fitted.cuts = _cuts(run.settings.forecast, rows, risk)
        fitted.usual = usual_household(fitted, histories)
    high, medium = (_within(fitted.cuts[band], rows, risk) for band in ("high", "medium"))
    graded = run.db.value("select exists (from scores where grade is not null)")
    new = rows.drop("slot", "place").with_columns(
        risk=risk,
        probability=pl.Series(sigmoid(risk)) if fitted.parts else pl.lit(None, pl.Float64),
        band=pl.Series(GRADES).gather(medium.astype(int) + high),
        next_grade=pl.Series([None, *GRADES]).gather((grades + 1) * graded),
    )
    run.db.register("new_forecasts", new)
    run.db.temp("forecast/ranked")
    run.db.execute("delete from forecasts; insert into forecasts by name from ranked")
    if high.any():
        publish_reasons(run, fitted, rows.filter(high), histories[high])


def _cuts(
    settings: ForecastSettings, rows: pl.DataFrame, risk: Floats
) -> dict[str, tuple[float, str]]:
    order = rows.select("household_id", risk=risk).sort(-pl.col("risk"), "household_id")
    shares = {"high": settings.high_share, "medium": settings.high_share + settings.medium_share}
    cuts = {}
    for band, share in shares.items():
        last, least = order.row(math.ceil(round(share * len(order), 6)) - 1)
        # Those who tie with the safest household have nothing against them to be listed for.
        cuts[band] = (least, last if least > np.min(risk) else "")
    return cuts


def _within(cut: tuple[float, str], rows: pl.DataFrame, risk: Floats) -> Flags:
    least, last = cut
    return np.asarray((risk > least) | (risk == least) & (rows["household_id"] <= last).to_numpy())
