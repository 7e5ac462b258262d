"""A year of work, farming, shocks and public works, ending in each household's income."""

import numpy as np

from povwatch.demo.policy import monitoring_line, poverty_line
from povwatch.demo.population import NO_LABOUR, ORDINARY, WEAK, Population


def improve_conditions(population: Population) -> None:
    homes, draw = population.homes, population.homes_by_chance
    villages = homes.village - homes.village.min()
    struck = population.rng.random(villages.max() + 1)[villages] < 0.02 + 0.08 * homes.remote
    homes.flooded = struck & draw(0.5)
    repair = 0.4 + 0.5 * homes.helped + 0.3 * (population.year >= 2019)
    homes.unsafe_house = ~draw(np.where(homes.unsafe_house, repair, 0.999 - 0.05 * homes.flooded))
    homes.safe_water = draw(np.where(homes.safe_water, 0.999 - 0.05 * homes.flooded, repair))
    homes.toilet |= draw(0.11)
    homes.clean_fuel |= draw(0.08)
    homes.paved |= draw(0.15)
    homes.home_power |= draw(0.6)
    homes.production_power |= draw(0.14)
    homes.cooperative = draw(np.where(homes.cooperative, 0.95, 0.06 + 0.2 * homes.helped))
    homes.enterprise = draw(np.where(homes.enterprise, 0.92, 0.02 + 0.06 * homes.cooperative))


def work(population: Population) -> None:
    """Casual, unskilled and older workers lose their jobs first, which a forecast can learn."""
    people, homes, draw = population.people, population.homes, population.people_by_chance
    able, weak = people.labour >= ORDINARY, people.labour == WEAK
    helped = homes.helped[people.home]
    people.skilled |= able & draw(0.004 + 0.006 * people.schooling + 0.08 * helped)
    casual = 0.02 + 0.33 * (people.steadiness < 0.55)
    loses = (casual + 0.2 * weak + 0.15 * people.chronic) * (1 - 0.7 * people.skilled)
    finds = (0.22 + 0.05 * people.schooling + 0.25 * helped) * np.where(weak, 0.15, 1)
    employed = (able | weak) & draw(np.where(people.employed, 1 - loses, finds))
    homes.job_lost = population.has(people.employed & ~employed & (able | weak))
    people.employed = employed
    people.public_job = (
        (able | weak) & ~employed & draw(np.where(people.public_job, 0.8, 0.01 + 0.3 * helped))
    )
    months = population.rng.normal(2 + 8.5 * people.steadiness + people.skilled, 0.7)
    people.work_months = (months.round().clip(1, 12) * employed).astype(int)


def earn(population: Population) -> None:
    people, homes, rng = population.people, population.homes, population.rng
    year, count = population.year, len(population.homes)
    size = population.size.clip(1)
    level = 1.145 ** (min(year, 2021) - 2016) * 1.075 ** max(year - 2021, 0)
    homes.luck = 0.5 * homes.luck + rng.normal(0, 0.1, count)
    fortune = level * np.exp(homes.drive + homes.luck - 0.35 * (homes.remote - 0.5))

    pay = 640 * (1 + 0.12 * people.schooling + 0.45 * people.skilled) * people.work_months
    homes.wages = fortune * population.total(pay) + 3000 * level * population.total(
        people.public_job
    )
    hands = np.sqrt(population.total(people.labour >= WEAK).clip(0.1, 2))
    land = homes.farmland + 2.5 * homes.orchard + 0.1 * homes.forest
    market = 1 + 0.2 * homes.cooperative + 0.25 * homes.enterprise + 0.1 * homes.paved
    expected = fortune * hands * market * (1200 + 520 * land)
    homes.farm_costs = 0.3 * expected
    homes.farming = expected * rng.lognormal(0, 0.2, count) * np.where(homes.flooded, 0.4, 1)
    homes.property = level * (60 * homes.farmland + 350 * homes.cooperative)

    people.own_costs = level * rng.lognormal(0, 0.6, len(people))
    people.own_costs *= 60 + 700 * people.chronic + 4500 * people.ill * (1 + people.uninsured)
    homes.own_costs = population.total(people.own_costs)

    homes.pensions = 1300 * level * population.total(population.age >= 60)
    homes.eco_money = 45 * homes.forest * (homes.forest > 4)
    from_relatives = level * size * 750 * np.exp(homes.drive + rng.normal(0, 0.3, count))
    earned = homes.wages + homes.farming - homes.farm_costs + homes.property
    homes.transfers = homes.pensions + homes.eco_money + from_relatives
    _grant_allowances(population, (earned + homes.transfers) / size)
    homes.transfers += homes.allowance_money
    homes.income = np.round((earned + homes.transfers) / size, 2)


def _grant_allowances(population: Population, own_income: np.ndarray) -> None:
    """Allowances follow last year's need, so a shock is felt for a year before help comes."""
    people, homes, year = population.people, population.homes, population.year
    size = population.size
    no_labour = ~population.has(people.labour >= WEAK)
    needy = own_income < monitoring_line(year)
    granted = np.where(no_labour, 0.75, 0.04 + 0.55 * homes.helped) * needy
    kept = np.where(needy | no_labour, 0.98, 0.55)
    homes.allowance = population.homes_by_chance(np.where(homes.allowance, kept, granted))
    alone = (size == 1) & population.has((people.labour == NO_LABOUR) | people.disabled)
    homes.hardship = homes.allowance & alone & no_labour
    share = np.where(no_labour, 1.15, 0.55) + 0.3 * homes.hardship
    standard = max(poverty_line(year), 0.62 * monitoring_line(year))
    homes.allowance_money = homes.allowance * size * share * standard
