import numpy as np
import pytest

from povwatch.methods.orthogonal import (
    MOST_VARIABLES,
    Screening,
    orthogonal_array,
    screen,
    signal_to_noise,
)


def test_every_array_is_balanced_and_orthogonal():
    for variables in range(1, MOST_VARIABLES + 1):
        levels = np.where(orthogonal_array(variables), 1, -1)
        assert levels.shape[1] == variables < len(levels) <= variables + 8
        assert not levels.sum(axis=0).any()
        assert np.array_equal(levels.T @ levels, len(levels) * np.eye(variables))


@pytest.mark.parametrize(("variables", "runs"), [(3, 4), (6, 8), (11, 12), (18, 20), (36, 40)])
def test_the_smallest_array_is_chosen(variables, runs):
    assert len(orthogonal_array(variables)) == runs


def test_from_three_variables_on_no_run_is_empty():
    assert all(orthogonal_array(n).any(axis=1).all() for n in range(3, MOST_VARIABLES + 1))


def test_the_ratio_is_in_decibels_of_the_harmonic_mean():
    assert signal_to_noise(np.array([100.0, 100.0])) == pytest.approx(20)
    assert signal_to_noise(np.array([1.0, 3.0])) == pytest.approx(10 * np.log10(1.5))


def test_gains_reproduce_the_first_variable_of_the_papers_table_5():
    without = [1.0922, 0.9194, 0.8391, -2.3333, 3.1094, 1.1410, 2.3984, 6.0300, 6.8837, 2.2859]
    with_it = [3.2936, -0.0161, 4.8211, 1.8118, 0.8105, 2.3034, 1.0161, 2.1084, -1.5811, 6.5009]
    screening = Screening((np.arange(20) >= 10)[:, None], np.array(without + with_it))
    # The paper drops this variable.
    assert screening.gains[0] == pytest.approx(np.mean(with_it) - np.mean(without))
    assert screening.gains[0] < 0


def test_additive_effects_are_recovered_as_gains():
    effects = np.random.default_rng(0).normal(size=18)
    screening = screen(18, lambda run: np.array([10 ** (effects[run].sum() / 10)]))
    assert screening.gains == pytest.approx(effects)
