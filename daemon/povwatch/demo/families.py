"""A year of births, deaths, illness and schooling, and of households splitting or leaving."""

import numpy as np

from povwatch.demo.population import (
    CHILD,
    GRANDCHILD,
    HEAD,
    LOST_LABOUR,
    NO_LABOUR,
    ORDINARY,
    PARENT,
    SKILLED,
    SPOUSE,
    WEAK,
    Population,
)


def grow_older(population: Population) -> None:
    _lose_members(population)
    _add_children(population)
    _split(population)
    _renumber(population)
    _fall_ill(population)


def _lose_members(population: Population) -> None:
    people, homes, age = population.people, population.homes, population.age
    homes.left |= population.homes_by_chance(0.004)
    dies = population.people_by_chance(0.0006 * np.exp((age - 40) / 10) + 0.08 * people.ill)
    marries_out = population.people_by_chance(0.06 * ((people.relation == CHILD) & (age > 22)))
    people = population.people = people.take(~(dies | marries_out | homes.left[people.home]))

    headless = np.flatnonzero(~population.has(people.relation == HEAD)[people.home])
    by_claim = headless[np.lexsort((people.born[headless], people.relation[headless]))]
    _, first = np.unique(people.home[by_claim], return_index=True)
    people.relation[by_claim[first]] = HEAD
    homes.left |= ~population.has(population.age >= 16)
    population.people = people.take(~homes.left[people.home])


def _add_children(population: Population) -> None:
    people, age = population.people, population.age
    mothers = population.people_by_chance(0.07 * (~people.male & (age > 21) & (age < 40)))
    relation = np.where(people.relation[mothers] <= SPOUSE, CHILD, GRANDCHILD)
    people.extend(population.new_people(people.home[mothers], relation, np.zeros_like(relation)))


def _split(population: Population) -> None:
    """A grown child sets up a household under a new number, and takes the grandchildren."""
    people, homes = population.people, population.homes
    grown = (people.relation == CHILD) & (population.age > 25)
    leavers = np.flatnonzero(population.people_by_chance(0.012 * grown))
    old_homes, first = np.unique(people.home[leavers], return_index=True)
    heads = leavers[first]
    new_home = np.full(len(homes), -1)
    new_home[old_homes] = len(homes) + np.arange(len(old_homes))

    for land in (homes.farmland, homes.forest, homes.orchard):
        land[old_homes] = np.round(land[old_homes] / 2, 1)
    offshoots = homes.take(old_homes)
    offshoots.id = population.new_ids(len(old_homes))
    homes.extend(offshoots)

    follows = (people.relation == GRANDCHILD) & (new_home[people.home] >= 0)
    people.relation[follows] = CHILD
    people.relation[heads] = HEAD
    follows[heads] = True
    people.home[follows] = new_home[people.home[follows]]


def _renumber(population: Population) -> None:
    homes = population.homes
    renumbered = population.homes_by_chance(0.002)
    homes.id[renumbered] = population.new_ids(int(renumbered.sum()))


def _fall_ill(population: Population) -> None:
    people, age, draw = population.people, population.age, population.people_by_chance
    people.disabled |= draw(0.001 + 0.05 * people.ill)
    people.ill = draw(np.where(people.ill, 0.55, 0.002 + age / 9000 + 0.06 * people.chronic))
    people.chronic = draw(np.where(people.chronic, 0.94, (age / 100) ** 2 * 0.06))


def study_and_labour(population: Population) -> None:
    """Who is at school this year, and who can work."""
    people, age, draw = population.people, population.age, population.people_by_chance
    early = population.year < 2019
    of_school_age = (age >= 6) & (age <= 15)
    people.dropout = of_school_age & draw(
        np.where(people.dropout, 0.3, (0.02 if early else 0.003) * (1 + 5 * people.disabled))
    )
    leaving_age = np.array([16, 16, 16, 19, 22, 23])[people.schooling]
    people.pupil = (age >= 3) & (age < leaving_age) & ~people.dropout
    people.uninsured = draw(np.where(people.uninsured, 0.25, 0.015 if early else 0.0015))
    people.labour = np.select(
        [
            (age < 16) | people.pupil | (age >= 72),
            people.ill | (people.disabled & (people.steadiness < 0.7)),
            (age >= 60) | people.disabled | (people.chronic & (people.steadiness < 0.6)),
            people.skilled,
        ],
        [NO_LABOUR, LOST_LABOUR, WEAK, SKILLED],
        ORDINARY,
    )
    people.labour[(people.relation == PARENT) & (people.labour > WEAK)] = WEAK
