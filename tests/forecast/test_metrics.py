import math

import numpy as np
import pytest
from scipy.stats import mannwhitneyu
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve

from povwatch.methods import metrics


@pytest.mark.parametrize("decimals", [0, 1, 6])
def test_scores_agree_with_scikit_learn_with_and_without_ties(decimals):
    random = np.random.default_rng(decimals)
    chance = random.random(500)
    labels, scores = random.random(500) < chance, chance.round(decimals)
    assert metrics.auc(labels, scores) == pytest.approx(peer.roc_auc_score(labels, scores))
    assert metrics.average_precision(labels, scores) == pytest.approx(
        peer.average_precision_score(labels, scores)
    )
    assert metrics.brier(labels, scores) == pytest.approx(peer.brier_score_loss(labels, scores))
    observed, predicted = calibration_curve(labels, scores, n_bins=10, strategy="quantile")
    ours = metrics.calibration_curve(labels, scores)
    assert ours[0] == pytest.approx(predicted)
    assert ours[1] == pytest.approx(observed)


def test_caught_counts_the_cases_in_the_top_of_the_list():
    labels = np.array([1, 0, 1, 0, 0, 0, 0, 0, 1, 1], dtype=bool)
    scores = np.arange(10.0, 0, -1)
    assert [metrics.caught(labels, scores, share) for share in (0.1, 0.3, 1)] == [0.25, 0.5, 1]


def test_a_constant_score_is_chance_even_when_rows_are_sorted_by_label():
    labels, scores = np.arange(100) < 10, np.zeros(100)
    assert metrics.caught(labels, scores, 0.1) == pytest.approx(0.1)
    assert metrics.auc(labels, scores) == 0.5


def test_unknown_scores_rank_last():
    assert metrics.auc(np.array([False, True, False]), np.array([np.nan, -5, np.nan])) == 1


@pytest.mark.parametrize("rows", [0, 5])
def test_a_score_without_cases_is_undefined(rows):
    labels, scores = np.zeros(rows, dtype=bool), np.linspace(0, 1, rows)
    assert math.isnan(metrics.auc(labels, scores))
    assert math.isnan(metrics.average_precision(labels, scores))
    assert math.isnan(metrics.caught(labels, scores, 0.1))


def test_calibration_error_is_the_gap_between_promise_and_outcome():
    labels = np.arange(100) % 10 == 0
    assert metrics.calibration_error(labels, np.full(100, 0.3)) == pytest.approx(0.2)


@pytest.mark.parametrize("groups", [1, 2, 7])
@pytest.mark.parametrize("changed", [0, 0.2, 1])
def test_adjusted_rand_agrees_with_scikit_learn(groups, changed):
    random = np.random.default_rng(groups)
    one = random.integers(groups, size=300)
    other = np.where(random.random(300) < changed, random.integers(4, size=300), groups - one)
    assert metrics.adjusted_rand(one, other) == pytest.approx(peer.adjusted_rand_score(one, other))


@pytest.mark.parametrize("seed", range(8))
def test_the_rank_test_agrees_with_scipy(seed):
    draw = np.random.default_rng(seed)
    labels = np.arange(12 * (seed + 1)) % 3 == 0
    scores = np.maximum(draw.normal(size=len(labels)) + 0.5 * labels, 0).round(seed % 3)
    test = mannwhitneyu(scores[labels], scores[~labels], alternative="greater", method="asymptotic")
    assert metrics.Ranking.of(labels, scores).p_value() == pytest.approx(test.pvalue)
    assert metrics.Ranking.of(labels, 0 * scores).p_value() == 1
