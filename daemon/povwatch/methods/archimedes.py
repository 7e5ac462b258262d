"""The Archimedes optimisation algorithm (Hashim et al.), a population search in a box."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from povwatch.methods.arrays import Floats

EXPLORE_STEP, EXPLOIT_STEP, TRANSFER_GAIN, DIRECTION_BIAS = 2.0, 6.0, 1.0, 0.5  # c1 to c4
ACCELERATION_RANGE, ACCELERATION_FLOOR = 0.9, 0.1  # u and l


@dataclass(frozen=True)
class Minimum:
    position: Floats
    value: float


def minimise(
    objective: Callable[[Floats], float],
    lower: Floats,
    upper: Floats,
    *,
    population: int = 10,
    iterations: int = 20,
    seed: int = 0,
) -> Minimum:
    """The best point found between `lower` and `upper`. An object moves only to a better place."""
    rng = np.random.default_rng(seed)
    shape = (population, len(lower))
    position = rng.uniform(lower, upper, shape)
    density, volume, acceleration = rng.uniform(1e-6, 1, (3, *shape))
    value = np.array([objective(point) for point in position])

    for step in range(1, iterations + 1):
        best = int(np.argmin(value))
        progress = step / iterations
        transfer = np.exp(progress - 1)
        decay = np.exp(1 - progress) - progress
        density += rng.random(shape) * (density[best] - density)
        volume += rng.random(shape) * (volume[best] - volume)

        exploring = transfer <= 0.5
        met = rng.integers(population, size=population) if exploring else np.full(population, best)
        acceleration = _normalised(
            (density[met] + volume[met] * acceleration[met]) / (density * volume)
        )
        reach = rng.random(shape) * acceleration * decay
        if exploring:
            towards = position[rng.integers(population, size=population)]
            moved = position + EXPLORE_STEP * reach * (towards - position)
        else:
            direction = np.where(2 * rng.random(shape) - DIRECTION_BIAS <= 0.5, 1, -1)
            target = TRANSFER_GAIN * transfer * position[best]
            moved = position[best] + direction * EXPLOIT_STEP * reach * (target - position)

        moved = np.clip(moved, lower, upper)
        moved_value = np.array([objective(point) for point in moved])
        improved = moved_value < value
        position[improved], value[improved] = moved[improved], moved_value[improved]

    best = int(np.argmin(value))
    return Minimum(position[best], float(value[best]))


def _normalised(acceleration: Floats) -> Floats:
    """Coordinate by coordinate: scaled all together, one outlier would stall every object."""
    scaled: Floats = (acceleration - acceleration.min(axis=0)) / (
        np.ptp(acceleration, axis=0) + 1e-12
    )
    return ACCELERATION_RANGE * scaled + ACCELERATION_FLOOR
