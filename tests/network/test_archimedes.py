import numpy as np
import pytest

from povwatch.methods.archimedes import minimise


def sphere(x):
    return np.sum(x**2)


def rastrigin(x):
    return np.sum(x**2 - 10 * np.cos(2 * np.pi * x) + 10)


def ackley(x):
    bowl = -20 * np.exp(-0.2 * np.sqrt(np.mean(x**2)))
    return bowl - np.exp(np.mean(np.cos(2 * np.pi * x))) + 20 + np.e


def rosenbrock(x):
    return np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)


def branin(x):
    valley = x[1] - 5.1 * x[0] ** 2 / (4 * np.pi**2) + 5 * x[0] / np.pi - 6
    return valley**2 + 10 * (1 - 1 / (8 * np.pi)) * np.cos(x[0]) + 10


def six_hump_camel(point):
    x, y = point
    return (4 - 2.1 * x**2 + x**4 / 3) * x**2 + x * y + (4 * y**2 - 4) * y**2


@pytest.mark.parametrize(
    ("function", "lower", "upper", "least"),
    [
        (sphere, [-100] * 5, [100] * 5, 0),
        (lambda x: sphere(x - 37), [-100] * 5, [100] * 5, 0),
        (rastrigin, [-5.12] * 2, [5.12] * 2, 0),
        (ackley, [-32] * 2, [32] * 2, 0),
        (rosenbrock, [-2] * 2, [2] * 2, 0),
        (branin, [-5, 0], [10, 15], 0.397887),
        (six_hump_camel, [-3, -2], [3, 2], -1.031628),
    ],
)
def test_the_minima_of_standard_functions_are_found(function, lower, upper, least):
    box = np.array(lower, float), np.array(upper, float)
    found = [
        minimise(function, *box, population=30, iterations=200, seed=seed).value
        for seed in range(5)
    ]
    assert np.median(found) == pytest.approx(least, abs=1e-3)


def test_the_search_stays_in_its_box_and_repeats_with_its_seed():
    box = np.array([1.0, 2.0]), np.array([3.0, 4.0])
    first, second = (minimise(sphere, *box, seed=4) for _ in range(2))
    assert first.position == pytest.approx([1, 2])
    assert first.value == second.value
