"""The simulated households and their members, as columns, and how they start out."""

from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Column = NDArray[Any]

HEAD, SPOUSE, CHILD, PARENT, GRANDCHILD = range(5)
NO_LABOUR, LOST_LABOUR, WEAK, ORDINARY, SKILLED = range(5)


def chance(rng: Generator, probability: Column | float, count: int) -> Column:
    return np.asarray(rng.random(count) < probability)


class Columns:
    """Arrays of one length, as attributes."""

    def __init__(self, **columns: Column) -> None:
        vars(self).update(columns)

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Column: ...
        def __setattr__(self, name: str, value: Column) -> None: ...

    def take(self, rows: Column) -> Self:
        return type(self)(**{name: column[rows] for name, column in vars(self).items()})

    def extend(self, other: Self) -> None:
        for name, column in vars(self).items():
            setattr(self, name, np.concatenate([column, getattr(other, name)]))

    def start(self, value: float | bool, *names: str) -> None:
        count = len(self)
        vars(self).update({name: np.full(count, value) for name in names})


class Population:
    """Households keep their row for good; `people.home` is that row."""

    def __init__(self, rng: Generator, count: int, villages: range, first_id: int, year: int):
        self.rng = rng
        self.year = year
        self._next_id = first_id
        self.homes = self._first_homes(count, villages)
        self.people = self._first_people()

    def new_ids(self, count: int) -> Column:
        self._next_id += count
        return np.arange(self._next_id - count, self._next_id)

    def total(self, of_members: Column) -> Column:
        return np.bincount(self.people.home, of_members, len(self.homes))

    def has(self, of_members: Column) -> Column:
        return self.total(of_members) > 0

    def homes_by_chance(self, probability: Column | float) -> Column:
        return chance(self.rng, probability, len(self.homes))

    def people_by_chance(self, probability: Column | float) -> Column:
        return chance(self.rng, probability, len(self.people))

    @property
    def age(self) -> Column:
        return np.asarray(self.year - self.people.born)

    @property
    def size(self) -> Column:
        return np.bincount(self.people.home, minlength=len(self.homes))

    def _first_homes(self, count: int, villages: range) -> Columns:
        rng = self.rng
        village = np.sort(rng.integers(0, len(villages), count))
        # Neighbouring villages are alike, so that townships differ and the map has a pattern.
        slope = np.sin(np.arange(len(villages)) / 4 + rng.uniform(0, 6))
        remote = np.clip(0.5 + 0.3 * slope + rng.normal(0, 0.12, len(villages)), 0, 1)[village]
        homes = Columns(
            id=self.new_ids(count),
            village=villages.start + village,
            remote=remote,
            drive=rng.normal(0, 0.2, count),
            luck=rng.normal(0, 0.15, count),
            farmland=np.round(rng.gamma(2.5, 1.9 - remote), 1),
            forest=np.round(rng.gamma(0.8, 9 * remote + 0.1), 1),
            orchard=np.round(rng.gamma(1.5, 1.2, count) * chance(rng, 0.2, count), 1),
            road_distance=np.round(rng.gamma(1.2, 0.2 + 1.6 * remote), 1),
            floor_area=np.round(rng.normal(88, 24, count).clip(25)),
            unsafe_house=chance(rng, 0.08 + 0.2 * remote, count),
            safe_water=chance(rng, 0.95 - 0.35 * remote, count),
            toilet=chance(rng, 0.5 - 0.3 * remote, count),
            clean_fuel=chance(rng, 0.4 - 0.3 * remote, count),
            paved=chance(rng, 0.8 - 0.6 * remote, count),
            home_power=chance(rng, 0.99 - 0.05 * remote, count),
            production_power=chance(rng, 0.8 - 0.4 * remote, count),
            cooperative=chance(rng, 0.1, count),
            enterprise=chance(rng, 0.05, count),
        )
        homes.start(True, "poor")
        homes.start(False, "left", "relapsed", "allowance", "hardship", "cleared", "helped")
        homes.start(False, "newcomer", "flooded", "job_lost")
        homes.start(0, "monitored", "risk", "entered_on", "cleared_on", "exit_year")
        homes.start(0.0, "wages", "farming", "farm_costs", "property", "allowance_money")
        homes.start(0.0, "pensions", "eco_money", "transfers", "own_costs", "income")
        return homes

    def _first_people(self) -> Columns:
        rng, count = self.rng, len(self.homes)
        head_age = rng.normal(50, 11, count).clip(24, 82).astype(int)
        young = head_age < 56
        children = rng.binomial(3, np.where(young, 0.5, 0.22))
        counts = {
            HEAD: np.ones(count, int),
            SPOUSE: chance(rng, 0.72, count).astype(int),
            CHILD: children,
            PARENT: chance(rng, 0.3 * young, count).astype(int),
            GRANDCHILD: rng.binomial(2, 0.45 * (~young & (children > 0))),
        }
        home = np.concatenate([np.repeat(np.arange(count), n) for n in counts.values()])
        relation = np.repeat(list(counts), [n.sum() for n in counts.values()])
        gap = np.array([0, -2, -29, 25, -55])[relation]
        age = head_age[home] + gap + rng.integers(-4, 5, len(home)) * (relation != HEAD)
        people = self.new_people(home, relation, age.clip(0, 92))
        people.male = np.where(
            relation <= SPOUSE, chance(rng, 0.85, count)[home] == (relation == HEAD), people.male
        )
        return people

    def new_people(self, home: Column, relation: Column, age: Column) -> Columns:
        rng, count = self.rng, len(home)
        schooling = 3.0 - age / 32 + 2 * self.homes.drive[home] + rng.normal(0, 0.8, count)
        people = Columns(
            id=self.new_ids(count),
            home=home,
            relation=relation,
            born=self.year - age,
            birthday=rng.integers(1, 13, count) * 100 + rng.integers(1, 29, count),
            male=chance(rng, 0.52, count),
            # 0 is illiterate and 5 a degree; a child's is what it will reach.
            schooling=schooling.round().clip(np.where(age < 20, 2, 0), 5).astype(int),
            chronic=chance(rng, (age / 100) ** 2 * 0.55, count),
            disabled=chance(rng, 0.02 + age / 900, count),
            ill=chance(rng, age / 2500, count),
            skilled=chance(rng, 0.03 * (age > 18), count),
            employed=chance(rng, 0.35, count),
            steadiness=rng.beta(4, 2, count),
        )
        people.start(False, "dropout", "uninsured", "public_job", "pupil")
        people.start(0, "labour", "work_months")
        people.start(0.0, "own_costs")
        return people
