"""Taguchi's screening of variables: two-level orthogonal arrays, signal-to-noise ratios, gains."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from math import isqrt

import numpy as np
from scipy.linalg import circulant

from povwatch.methods.arrays import Flags, Floats, Integers

MOST_VARIABLES = 100


@dataclass(frozen=True)
class Screening:
    array: Flags  # (runs, variables): whether the run uses the variable
    ratios: Floats  # one per run, in decibels

    @property
    def gains(self) -> Floats:
        """The mean ratio of the runs with each variable, less that of the runs without."""
        return np.asarray(self.ratios @ np.where(self.array, 2.0, -2.0) / len(self.array))


def screen(variables: int, abnormal_distances: Callable[[Flags], Floats]) -> Screening:
    """Runs the array. A run with no variable tells nobody apart: a distance of 1, or 0 dB."""
    array = orthogonal_array(variables)
    ratios = [signal_to_noise(abnormal_distances(run)) if run.any() else 0.0 for run in array]
    return Screening(array, np.array(ratios))


def signal_to_noise(distances: Floats) -> float:
    """Taguchi's larger-the-better ratio, in decibels."""
    return float(-10 * np.log10(np.mean(1 / distances)))


def orthogonal_array(variables: int) -> Flags:
    """(runs, variables), from the smallest Hadamard matrix that we can build. Run 1 uses all."""
    for runs in count(4 * (variables // 4 + 1), 4):
        if (matrix := _hadamard(runs)) is not None:
            break
    assert matrix is not None
    matrix = matrix * matrix[:, :1]
    return np.asarray(matrix * matrix[0] > 0)[:, 1 : variables + 1]


def _hadamard(order: int) -> Integers | None:
    """By Paley's two constructions over a prime field, else by doubling."""
    plus_minus = np.array([[1, 1], [1, -1]])
    if order % 4:
        return None
    if _is_prime(order - 1):
        return _conference(order - 1) + np.eye(order, dtype=int)
    if order % 8 == 4 and _is_prime(order // 2 - 1):
        diagonal = np.kron(np.eye(order // 2, dtype=int), [[1, -1], [-1, -1]])
        return np.asarray(np.kron(_conference(order // 2 - 1), plus_minus) + diagonal)
    half = _hadamard(order // 2)
    return None if half is None else np.kron(half, plus_minus)


def _conference(prime: int) -> Integers:
    """The quadratic characters of all differences, with a border."""
    character = np.full(prime, -1)
    character[np.arange(prime) ** 2 % prime] = 1
    character[0] = 0
    matrix = np.ones((prime + 1, prime + 1), dtype=int)
    matrix[0, 0], matrix[1:, 0], matrix[1:, 1:] = 0, character[-1], circulant(character)
    return matrix


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, isqrt(number) + 1))
