"""What the officials record each year. They miss some households, and clear some too soon."""

import numpy as np

from povwatch.demo.policy import MONITORING_STARTS, monitoring_line, poverty_line
from povwatch.demo.population import WEAK, Column, Population

UNSTABLE, MARGINAL, SUDDEN = 1, 2, 3
RISKS = [
    None, "因安全住房", "因安全饮水", "因病", "因自然灾害", "因务工就业不稳",
    "因残", "因学", "缺劳动力", "其他",
]  # fmt: skip


def record(population: Population, *, first_year: bool) -> None:
    if population.year < MONITORING_STARTS:
        _record_poverty(population, first_year)
    else:
        _record_monitoring(population)


def _risk(population: Population) -> Column:
    """The first of RISKS that holds."""
    people, homes = population.people, population.homes
    causes = [
        homes.unsafe_house,
        ~homes.safe_water,
        population.has(people.ill),
        homes.flooded,
        homes.job_lost,
        population.has(people.disabled),
        population.has(people.pupil & (population.age > 15)),
        ~population.has(people.labour > WEAK),
    ]
    return np.select(causes, range(1, len(causes) + 1), len(RISKS) - 1)


def _record_poverty(population: Population, first_year: bool) -> None:
    homes, year, draw = population.homes, population.year, population.homes_by_chance
    line = poverty_line(year)
    secure = (homes.income >= line) & ~homes.unsafe_house & homes.safe_water
    margin = np.clip(homes.income / line - 1, 0, 1)
    readiness = (
        0.3 * margin if first_year else 0.35 + 0.6 * margin + 0.25 * (year - 2018) * (year > 2018)
    )
    exits = homes.poor & ((secure & draw(readiness)) | (year == MONITORING_STARTS - 1))
    returns = ~homes.poor & (homes.income < line) & draw(0.6 * (year < MONITORING_STARTS - 1))
    homes.risk = np.where(first_year | returns, _risk(population), homes.risk)
    homes.exit_year[exits] = year
    homes.poor = (homes.poor & ~exits) | returns
    homes.relapsed = (homes.relapsed | returns) & homes.poor
    homes.helped = homes.poor & draw(0.6)


def _record_monitoring(population: Population) -> None:
    homes, year, draw = population.homes, population.year, population.homes_by_chance
    line = monitoring_line(year)
    low = homes.income < line
    drained = homes.income - homes.own_costs / population.size.clip(1) < line
    at_risk = low | drained | homes.unsafe_house | ~homes.safe_water
    watched = (homes.monitored > 0) & ~homes.cleared
    has_labour = population.has(population.people.labour >= WEAK)

    enters = ~watched & draw(np.where(at_risk, 0.85, 0.06 * (homes.income < 1.2 * line)))
    clears = watched & draw(np.where(at_risk | ~has_labour, 0.03, 0.75))
    month = 100 * year + population.rng.integers(1, 13, len(homes))
    kind = np.select([drained & ~low, homes.newcomer], [SUDDEN, MARGINAL], UNSTABLE)
    homes.monitored = np.where(enters, kind, homes.monitored)
    homes.risk = np.where(enters, _risk(population), homes.risk)
    homes.entered_on = np.where(enters, month, homes.entered_on)
    # Half a year after entry, but for a few that are cleared in haste.
    earliest = homes.entered_on + np.where(homes.entered_on % 100 > 6, 94, 6) * draw(0.9)
    cleared_on = np.maximum(month, earliest)
    homes.cleared_on = np.select([enters, clears], [0, cleared_on], homes.cleared_on)
    homes.cleared = (homes.cleared | clears) & ~enters
    homes.poor[:] = False
    homes.helped = (homes.monitored > 0) & ~homes.cleared & draw(0.93)
