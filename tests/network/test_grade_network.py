import io

import numpy as np
import pytest

from povwatch.methods import vmd
from povwatch.methods.grade_network import GradeNetwork, fit_grade_network, tune_decomposition


def panel(rows, seed=0, waves=6):
    """Grades follow the latest value of one indicator and the recent change in another."""
    rng = np.random.default_rng(seed)
    histories = rng.normal(size=(rows, waves, 3)).cumsum(axis=1)
    risk = histories[:, -1, 0] + 2 * (histories[:, -1, 1] - histories[:, -2, 1])
    histories[rng.random(rows) < 0.2, :2] = np.nan
    return histories, np.digitize(risk, [-1.4, 1.4])


@pytest.fixture(scope="module")
def network():
    return fit_grade_network(*panel(1000))


def test_grades_are_learnt_with_and_without_decomposition(network):
    histories, grades = panel(500, seed=1)
    plain = fit_grade_network(*panel(1000), decompose=False)
    assert (network.encoder.modes >= 2).all() and not plain.encoder.modes.any()
    assert np.mean(network.predict(histories) == grades) > 0.8
    assert np.mean(plain.predict(histories) == grades) > 0.8


def test_the_order_of_training_rows_changes_nothing():
    histories, grades = panel(300)
    households, order = np.arange(300) // 3, np.random.default_rng(5).permutation(300)
    first, second = (
        fit_grade_network(histories[rows], grades[rows], households=households[rows], epochs=3)
        for rows in (np.arange(300), order)
    )
    assert np.array_equal(first.probabilities(histories), second.probabilities(histories))


def test_a_household_is_scored_the_same_whoever_is_beside_it(network):
    histories, _ = panel(40, seed=2)
    assert network.probabilities(histories[7:8])[0] == pytest.approx(
        network.probabilities(histories)[7]
    )


@pytest.mark.parametrize("decompose", [False, True])
def test_random_labels_sorted_by_row_are_not_predicted(decompose):
    histories, _ = panel(1800, seed=3)
    grades, held_out = np.repeat([0, 1, 2], 600), np.arange(1800) % 2 == 0
    network = fit_grade_network(histories[~held_out], grades[~held_out], decompose=decompose)
    assert np.mean(network.predict(histories[held_out]) == grades[held_out]) < 1 / 3 + 0.05


def test_a_network_survives_storage_as_plain_arrays(network):
    file = io.BytesIO()
    np.savez(file, **network.to_arrays())
    file.seek(0)
    restored = GradeNetwork.from_arrays(np.load(file, allow_pickle=False))
    histories, _ = panel(20, seed=4)
    assert np.array_equal(restored.probabilities(histories), network.probabilities(histories))


@pytest.mark.parametrize("waves", [1, 2, 3])
def test_short_histories_blank_indicators_and_one_class_give_probabilities(waves):
    histories = np.random.default_rng(0).normal(size=(5, waves, 3))
    histories[:, :, 1], histories[:, :, 2], histories[0] = np.nan, 4.0, np.nan
    network = fit_grade_network(histories, np.zeros(5, int), epochs=3)
    longer = np.ones((2, waves + 2, 3))
    assert network.probabilities(longer).sum(axis=1) == pytest.approx([1, 1])
    assert network.predict(histories).tolist() == [0] * 5
    assert network.probabilities(longer[:0]).shape == (0, 3)


def test_tuning_comes_close_to_the_best_of_a_grid():
    series = np.random.default_rng(6).random((40, 12))

    def entropy(modes, penalty):
        return vmd.envelope_entropy(vmd.decompose(series, modes, penalty)[0]).min(axis=1).mean()

    grid = [entropy(k, penalty) for k in range(2, 7) for penalty in np.linspace(200, 3500, 12)]
    assert entropy(*tune_decomposition(series)) <= min(grid) + 0.05 * np.ptp(grid)
