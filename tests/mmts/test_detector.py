import numpy as np
import pytest
from scipy.stats import norm, rankdata
from sklearn.metrics import roc_curve

from povwatch.methods.fixed_effects import fixed_effects_scores, within_slopes
from povwatch.methods.mmts import Detector, Panel, PublishedRule
from povwatch.methods.mmts_reasons import explain
from povwatch.methods.mmts_validation import cronbach_alpha, validate
from povwatch.methods.rank_normal import RankScale
from povwatch.methods.youden import rates, youden_threshold


def planted(seed=0, households=1200, shift=1.5):
    """The abnormal group is worse in the first 8 of 18 variables; odd ones are better lower."""
    rng = np.random.default_rng(seed)
    abnormal = rng.random(households) < 0.25
    values = 0.7 * (rng.normal(size=(households, 1, 18)) + rng.normal(size=(households, 3, 18)))
    values[abnormal, :, :8] -= shift
    better = np.tile([1, -1], 9)
    return Panel(values * better, values[:, -1, 0], better), abnormal


def household(values):
    return Panel(values[None] * np.tile([1, -1], 9), values[-1:, 0], np.tile([1, -1], 9))


@pytest.fixture(scope="module")
def detector():
    return Detector.fit(*planted())


@pytest.mark.parametrize("rule", [Detector, PublishedRule])
@pytest.mark.parametrize("seed", range(5))
def test_screening_keeps_the_8_informative_variables_and_drops_most_of_the_10_others(rule, seed):
    kept = rule.fit(*planted(seed)).kept
    assert kept[:8].all() and kept[8:].sum() <= 2


def test_the_distance_is_the_papers_equation_on_the_kept_variables(detector):
    panel, abnormal = planted()
    unfolded = panel.values[:, :, detector.kept].reshape(len(abnormal), -1)
    centred = unfolded - unfolded[~abnormal].mean(axis=0)
    inverse = np.linalg.inv(np.cov(unfolded[~abnormal].T))
    expected = np.einsum("ij,jk,ik->i", centred, inverse, centred) / unfolded.shape[1]
    assert detector.distances(panel) == pytest.approx(expected)


def test_the_published_rule_flags_the_unusually_well_off_and_ours_does_not(detector):
    rich, poor = household(np.full((3, 18), 3.0)), household(np.full((3, 18), -3.0))
    published = PublishedRule.fit(*planted())
    assert published.distances(rich) > published.threshold
    assert detector.shortfalls.distances(rich) == 0
    assert detector.shortfalls.distances(poor) > detector.threshold


def test_without_an_income_a_household_must_be_worse_off_on_balance(detector):
    values = np.full((2, 3, 18), 0.0)
    values[:, :, :2], values[0, :, 2:], values[1, :, 2:] = -3, 2, -1
    panel = Panel(values * np.tile([1, -1], 9), np.full(2, np.nan), np.tile([1, -1], 9))
    assert (detector.shortfalls.distances(panel) > 0).tolist() == [False, True]


def test_a_household_with_one_wave_is_scored_on_that_wave(detector):
    values = np.full((3, 18), -2.0)
    values[:2] = np.nan
    assert detector.shortfalls.distances(household(values)) > detector.threshold
    assert not explain(detector, household(values)).has_past


@pytest.mark.parametrize(("waves", "long_standing"), [([0, 1, 2], True), ([2], False)])
def test_reasons_name_the_variable_and_waves_and_how_long_it_has_lasted(
    detector, waves, long_standing
):
    values = np.full((3, 18), 0.2)
    values[waves, 3] = -3
    why = explain(detector, household(values))
    assert why.shares[0, 3] == pytest.approx(1)
    assert np.argwhere(why.short[0]).tolist() == [[wave, 3] for wave in waves]
    assert why.long_standing[0] == long_standing


def test_one_typing_error_in_the_reference_group_hides_neither_the_abnormal_nor_their_reasons():
    panel, abnormal = planted()
    panel.values[np.flatnonzero(~abnormal)[0]] = -1e9 * panel.better
    assert validate(panel, abnormal).scores["g_means"] > 0.9
    assert explain(Detector.fit(panel, abnormal), panel[abnormal]).short.any(axis=(1, 2)).all()


def test_validation_passes_a_real_difference_and_seldom_random_labels():
    assert validate(*planted()).valid
    assert sum(validate(*planted(seed, 300, shift=0)).valid for seed in range(20)) <= 3


def test_rank_scores_follow_the_normal_scores_of_the_reference_and_keep_falling_below_it():
    values = np.random.default_rng(0).lognormal(size=(1000, 1))
    group = values[:, 0] > 0.4
    scores = RankScale.fit(values, group).transform(values)[:, 0]
    exact = norm.ppf(rankdata(values[group, 0]) / (group.sum() + 1))
    assert scores[group] == pytest.approx(exact, abs=0.08)
    assert np.array_equal(np.argsort(scores[~group]), np.argsort(values[~group, 0]))


@pytest.mark.parametrize("seed", range(5))
def test_the_threshold_reaches_the_best_youden_index_of_scikit_learns_curve(seed):
    rng = np.random.default_rng(seed)
    abnormal = rng.random(200) < 0.3
    scores = np.round(rng.normal(size=200) + abnormal, 1)
    found = rates(abnormal, scores > youden_threshold(abnormal, scores))
    false, true, _ = roc_curve(abnormal, scores)
    assert found["sensitivity"] + found["specificity"] - 1 == pytest.approx(max(true - false))


def test_cronbachs_alpha_is_the_textbook_one_for_standardised_items():
    rng = np.random.default_rng(0)
    items = rng.normal(size=(200, 1)) + rng.normal(size=(200, 5))
    standard = items / items.std(axis=0)
    assert cronbach_alpha(items) == pytest.approx(5 / 4 * (1 - 5 / standard.sum(axis=1).var()))


def test_within_slopes_equal_a_regression_on_household_and_wave_dummies():
    rng = np.random.default_rng(0)
    values, outcomes = rng.normal(size=(40, 4, 2)), rng.normal(size=(40, 4))
    values[rng.random((40, 4)) < 0.25] = np.nan
    who, when = np.nonzero(~np.isnan(values[:, :, 0]))
    design = np.column_stack([values[who, when], np.eye(40)[who], np.eye(4)[when]])
    expected = np.linalg.lstsq(design, outcomes[who, when])[0][:2]
    assert within_slopes(values, outcomes) == pytest.approx(expected)


def test_fixed_effects_score_new_households_without_reading_their_labels():
    panel, abnormal = planted()
    training = np.arange(1200) < 400
    outcomes = np.where(training[:, None], np.tile(abnormal[:, None], 3), np.nan)
    scores = fixed_effects_scores(panel.values, outcomes, training)
    assert rates(abnormal[~training], scores[~training] > 0.5)["g_means"] > 0.95


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_tiny_tied_and_gappy_panels_give_finite_distances_and_whole_reasons(seed):
    rng = np.random.default_rng(seed)
    reference, others, waves, variables = rng.integers([10, 5, 1, 1], [40, 20, 5, 20])
    abnormal = np.arange(reference + others) >= reference
    shape = (len(abnormal), waves, variables)
    values = np.round(rng.normal(size=shape) * rng.choice([0, 0.2, 1, 1e6], variables))
    values[:, :, 0] = rng.integers(3, size=shape[:2]) - 2 * abnormal[:, None]
    if seed % 2:
        values[:] = values[:, -1:]
    values[rng.random(shape) < rng.choice([0, 0.1, 0.6])] = np.nan
    if seed % 5 == 0:
        values[~abnormal, :, -1] = np.nan
    better = np.r_[1, rng.integers(-1, 2, variables - 1)]
    panel = Panel(values.astype(np.float32), values[:, -1, 0], better)

    detector = Detector.fit(panel, abnormal)
    adverse = detector.shortfalls.distances(panel)
    for distances in (
        adverse,
        detector.distances(panel),
        PublishedRule.fit(panel, abnormal).distances(panel),
    ):
        assert not np.isinf(distances).any() and not (distances < 0).any()
    why = explain(detector, panel[adverse > detector.threshold])
    assert why.shares.sum(axis=1) == pytest.approx(1)
    assert why.short.any(axis=(1, 2)).all()
    validate(panel, abnormal)
