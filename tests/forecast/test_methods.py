from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from povwatch.methods import metrics
from povwatch.methods.backtest import LOTS, MODEL, Score, Trial, score_trials
from povwatch.methods.blend import Blend
from povwatch.methods.drift import area_variance, group_shifts, next_shift
from povwatch.methods.forecaster import Parts
from povwatch.methods.histories import COLUMN, CORE, Examples, Histories, risk_directions
from povwatch.methods.linear import Scale, logistic, ridge, sigmoid
from povwatch.methods.trust import judge


def test_the_regressions_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    columns, weight = random.normal(size=(900, 5)), random.uniform(0.3, 3, 900)
    target = columns @ [1, -2, 0, 0.5, 0] + random.logistic(size=900) - 2
    peer = LogisticRegression(C=1 / 7, tol=1e-8).fit(columns, target > 0, weight)
    ours = logistic(columns, target > 0, weight, 7)
    assert ours == pytest.approx(np.append(peer.intercept_, peer.coef_), abs=1e-3)
    peer = Ridge(7).fit(columns, target, weight)
    ours = ridge(columns, target, weight, 7)
    assert ours == pytest.approx(np.append(peer.intercept_, peer.coef_), abs=1e-3)


def test_a_typing_error_a_blank_or_a_column_never_seen_cannot_swamp_a_model():
    values = np.column_stack([np.arange(100.0), np.ones(100), np.full(100, np.nan)])
    scale = Scale.fit(values)
    wild, usual = scale(np.array([[1e30, 7, 7], [np.nan, 1, np.nan]])), scale(values)
    assert wild == pytest.approx(np.array([usual[-1], [0, 0, 0]]), abs=1e-6)


def test_a_steady_trend_is_continued_and_passing_shocks_are_not():
    precise = np.full(6, 0.002)
    assert next_shift(-0.3 * np.arange(6), precise)[0] == pytest.approx(-1.8, abs=0.08)
    assert next_shift(np.array([0.3, -0.3] * 3), precise)[0] == pytest.approx(0, abs=0.1)


def test_shifts_of_waves_and_areas_are_recovered():
    random = np.random.default_rng(0)
    margin, area = random.normal(-2, 1, 60_000), np.arange(60_000) % 200
    labels = random.random(60_000) < sigmoid(margin + np.where(area < 100, 0.5, -0.5))
    shifts = group_shifts(margin, labels, np.ones(60_000), area // 100)[0]
    assert shifts == pytest.approx([0.5, -0.5], abs=0.06)
    assert area_variance([(margin, labels, area)]) == pytest.approx(0.25, abs=0.05)


def trial(seed, rows=3_000, origin=2020):
    random = np.random.default_rng(seed)
    risk = random.normal(-2.5, 1.2, rows)
    rankings = {MODEL: risk, "lowest_income": risk + random.normal(size=rows)}
    labels = random.random(rows) < sigmoid(risk)
    return Trial(origin, labels, sigmoid(risk), rankings, np.arange(rows) % LOTS, np.ones(rows))


def pooled(trials):
    return {(s.model, s.metric): s for s in score_trials(trials) if s.year is None}


def test_pooling_adds_up_the_cases_caught_at_each_origin():
    trials = [trial(1, 500), replace(trial(2, origin=2021), weight=np.full(3_000, 3))]
    cases = [each.labels @ each.weight for each in trials]
    shares = [metrics.caught(each.labels, each.rankings[MODEL], 0.1) for each in trials]
    expected = np.average(shares, weights=cases)
    assert pooled(trials)[MODEL, "caught_10"].value == pytest.approx(expected)


def test_intervals_cover_the_truth_about_as_often_as_they_claim_and_are_no_wider():
    truth, samples = pooled([trial(0, 400_000)]), [pooled([trial(seed)]) for seed in range(1, 41)]
    for metric in ("caught_10", "auc", "average_precision", "brier", "gain_over_lowest_income"):
        scores, true = [sample[MODEL, metric] for sample in samples], truth[MODEL, metric].value
        assert np.mean([score.low <= true <= score.high for score in scores]) >= 0.85
        width = np.mean([score.high - score.low for score in scores])
        assert width < 5.5 * np.std([score.value for score in scores])


def examples(rows=1_500):
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, len(CORE) + 2)).astype(np.float32)
    values[:, COLUMN["is_case"]] = 0
    log_income = values[:, COLUMN["log_income"]]
    following = 1 + 0.5 * log_income + 0.5 * values[:, -2] + random.normal(0, 0.4, rows)
    zeros = np.zeros(rows, dtype=int)
    histories = Histories(values, np.exp(log_income.astype(float)), zeros)
    return Examples(histories, zeros, following < 0, following, zeros, np.ones(rows))


@pytest.mark.parametrize(
    ("ours", "gain_at_most", "cases", "basis"),
    [
        (0.41, 1.2, 100, "model"),
        (0.40, 1.2, 100, "not_ahead"),
        (0.30, 0.9, 100, "behind"),
        (0.90, 3.0, 29, "short_history"),
    ],
)
def test_the_ranking_leans_on_the_better_rule_unless_the_model_beat_it(
    ours, gain_at_most, cases, basis
):
    scores = [
        Score(MODEL, None, "cases", cases),
        Score(MODEL, None, "caught_10", ours),
        Score("lowest_income", None, "caught_10", 0.4),
        Score("highest_score", None, "caught_10", 0.2),
        Score(MODEL, None, "gain_over_lowest_income", ours / 0.4, 0, gain_at_most),
    ]
    assert judge(scores, examples()) == (basis, "lowest_income")


def test_leaning_moves_the_ranking_to_the_rule_and_keeps_probabilities_calibrated():
    data = examples()
    margins = Parts.fit(data, risk_directions([-1])).predict(data.histories)[0]
    by_income = metrics.places(-data.histories.income)
    agreement = []
    for lean in (0, 0.5, 1):
        risk = Blend.fit(margins, data, "lowest_income", lean).risk(margins, data.histories)
        assert metrics.calibration_error(data.next_case, sigmoid(risk)) < 0.03
        agreement.append(np.corrcoef(metrics.places(risk), by_income)[0, 1])
    assert agreement[0] < agreement[1] < agreement[2] == pytest.approx(1)
