"""Forecasts from each past origin, then fits the forecaster of today."""

from dataclasses import dataclass

import polars as pl

from povwatch.forecast import inputs
from povwatch.forecast.fitted import Fitted, PartsCache
from povwatch.forecast.inputs import column
from povwatch.methods.arrays import Floats, Integers
from povwatch.methods.backtest import LOTS, MODEL, Score, Trial, score_trials
from povwatch.methods.blend import BASELINES, Blend, baselines
from povwatch.methods.drift import area_variance
from povwatch.methods.forecaster import Parts
from povwatch.methods.histories import Examples, Histories
from povwatch.methods.linear import sigmoid
from povwatch.methods.trust import Verdict, can_learn, judge
from povwatch.run import Run


@dataclass(frozen=True)
class PastForecast:
    """One origin's forecast, made from what was known then."""

    rows: pl.DataFrame
    histories: Histories
    margins: Floats
    grades: Integers
    training: Examples
    training_margins: Floats

    @classmethod
    def make(
        cls, parts: Parts, training: Examples, rows: pl.DataFrame, histories: Histories
    ) -> "PastForecast":
        training_margins = parts.predict(training.histories)[0]
        return cls(rows, histories, *parts.predict(histories), training, training_margins)

    @property
    def is_whole(self) -> bool:
        """Whether it scored every eligible household, not a sample."""
        return bool((self.rows["weight"] == 1).all())

    def risk(self, verdict: Verdict) -> Floats:
        blend = Blend.fit(self.training_margins, self.training, verdict.baseline, verdict.lean)
        return blend.risk(self.margins, self.histories)

    def trial(self) -> Trial:
        blend = Blend.fit(self.training_margins, self.training)
        risk = blend.risk(self.margins, self.histories)
        rivals = zip(BASELINES, baselines(self.histories, blend.typical).T, strict=True)
        return Trial(
            origin=self.rows["origin"][0],
            labels=column(self.rows, "next_case", bool),
            probability=sigmoid(risk),
            rankings={MODEL: risk} | dict(rivals),
            lot=column(self.rows, "lot") % LOTS,
            weight=column(self.rows, "weight", float),
        )


@dataclass(frozen=True)
class Backtest:
    forecasts: list[PastForecast]
    trials: list[Trial]
    scores: list[Score]


def train(run: Run, cache: PartsCache) -> tuple[Fitted | None, Backtest]:
    """No forecaster comes back when there are too few cases to learn from."""
    run.db.view("forecast/training_rows")
    run.db.view("forecast/test_rows")
    run.db.temp("forecast/backtest_rows")
    rows = inputs.request(run, "backtest_rows")
    histories = inputs.read_histories(run)
    *origins, today = [row["origin"] for row in run.db.query("from origins order by origin")]

    def known_at(origin: int) -> Examples:
        return inputs.examples(rows.filter(origin=origin, is_test=False), histories)

    forecasts = []
    for origin in origins:
        if can_learn(training := known_at(origin)):
            tested = rows.filter(origin=origin, is_test=True)
            seen = histories[column(tested, "slot")]
            forecasts.append(PastForecast.make(cache.fit(training), training, tested, seen))
    trials = [forecast.trial() for forecast in forecasts]
    backtest = Backtest(forecasts, trials, score_trials(trials))
    if not can_learn(training := known_at(today)):
        return None, backtest
    parts, verdict = cache.fit(training), judge(backtest.scores, training)
    blend = Blend.fit(
        parts.predict(training.histories)[0], training, verdict.baseline, verdict.lean
    )
    shocks = [
        (trial.rankings[MODEL], trial.labels, forecast.rows["place"].to_numpy())
        for trial, forecast in zip(trials, forecasts, strict=True)
        if forecast.is_whole
    ]
    return Fitted(verdict, blend, parts, area_variance(shocks)), backtest
