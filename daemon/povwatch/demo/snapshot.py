"""One year's registered households as the registry holds them, with clerks' slips planted."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from povwatch.demo.population import CHILD, HEAD, ORDINARY, SPOUSE, Column, Columns, Population

HOUSEHOLDS_PER_SLIP = 900


@dataclass(frozen=True)
class Snapshot:
    """Members are in household order, each head first; `people.home` is a row of `homes`."""

    year: int
    homes: Columns
    people: Columns


def take_snapshot(population: Population) -> Snapshot:
    everyone = population.homes
    registered = np.flatnonzero(~everyone.left & (~everyone.newcomer | (everyone.monitored > 0)))
    registered = registered[np.argsort(everyone.village[registered], kind="stable")]
    homes = everyone.take(registered)
    homes.size = population.size[registered]

    row = np.full(len(everyone), -1)
    row[registered] = np.arange(len(registered))
    home = row[population.people.home]
    order = np.lexsort((population.people.relation, home))
    people = population.people.take(order[home[order] >= 0])
    people.home = row[people.home]
    people.id_number = _first_17_digits(people)
    people.check_digit = _check_digit(people.id_number)
    return Snapshot(population.year, homes, people)


def _first_17_digits(people: Columns) -> Column:
    """Area codes from 900000 up belong to no place, so these numbers belong to nobody."""
    area, turn = np.divmod(people.id, 500)
    birth = people.born * 10_000 + people.birthday
    return np.asarray((900_000 + area % 99_000) * 10**11 + birth * 1000 + 2 * turn + people.male)


def _check_digit(digits: Column) -> Column:
    total = sum(digits // 10**place % 10 * 2 ** (place + 1) for place in range(17))
    return np.asarray((12 - total % 11) % 11)


def plant_slips(snapshot: Snapshot, rng: Generator) -> dict[str, Column]:
    """Spoils a few households, and returns their ids under the check that should find them."""
    homes, people = snapshot.homes, snapshot.people
    heads = np.flatnonzero(people.relation == HEAD)
    each = max(1, len(homes) // HOUSEHOLDS_PER_SLIP)
    untouched = np.ones(len(homes), bool)
    planted: dict[str, Column] = {}

    def members(check_id: str, suitable: Column) -> Column:
        candidates = np.flatnonzero(suitable & untouched[people.home])
        chosen = rng.choice(candidates, min(each, len(candidates)), replace=False)
        untouched[people.home[chosen]] = False
        planted[check_id] = homes.id[people.home[chosen]]
        return chosen

    def households(check_id: str) -> Column:
        return np.asarray(people.home[members(check_id, people.relation == HEAD)])

    homes.income[households("income_out_of_range")] += 250_000
    homes.floor_area[households("floor_area_zero")] = 0
    homes.road_distance[households("road_too_far")] = 800  # metres, typed as kilometres
    homes.size[households("size_unlike_members")] += 1
    people.relation[members("no_head", people.relation == HEAD)] = SPOUSE
    people.relation[members("two_heads", people.relation == SPOUSE)] = HEAD
    people.labour[members("child_as_labour", snapshot.year - people.born < 12)] = ORDINARY
    people.work_months[members("work_months_out_of_range", people.work_months > 0)] += 12
    mistyped = members("bad_id_number", people.relation == CHILD)
    people.check_digit[mistyped] = (people.check_digit[mistyped] + 1) % 11
    copies = members("person_twice", people.relation == SPOUSE)
    originals = rng.choice(heads[untouched[people.home[heads]]], len(copies), replace=False)
    people.id_number[copies] = people.id_number[originals]
    people.check_digit[copies] = people.check_digit[originals]
    return planted
