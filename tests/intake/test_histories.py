"""Random histories of files, against the documented rules applied one batch at a time."""

import random

from povwatch.intake.rows import open_rows

HOUSEHOLDS, PEOPLE, TOWNSHIPS = "ABC", "123", ("North", "South")


def _random_file(rng):
    """Household to (township, size, income, ages by person); no ages in a household sheet."""
    is_people = rng.random() < 0.6
    homes = {}
    for household in rng.sample(HOUSEHOLDS, rng.randint(1, 3)):
        people = rng.sample(PEOPLE, rng.randint(1, 3)) if is_people else []
        ages = {person: rng.randrange(99) for person in people}
        homes[household] = (rng.choice(TOWNSHIPS), rng.randint(1, 3), rng.randrange(10**6), ages)
    return {"homes": homes, "is_people": is_people, "replaces": rng.random() < 0.25}


def _lines(file, year):
    for household, (township, size, income, ages) in file["homes"].items():
        start = f"{year},{household},{township},{size},{income}"
        yield from [f"{start},{person},{age}" for person, age in ages.items()] or [start]


def _replayed(history):
    sheet, repeated, members, township_of = {}, {}, {}, {}
    listed = set()
    for file in history:
        homes = file["homes"]
        if file["replaces"]:
            replaced = {home[0] for home in homes.values()}
            for household in HOUSEHOLDS:
                if household not in homes and township_of.get(household) in replaced:
                    for known in (sheet, repeated, members):
                        known.pop(household, None)
        for household, (township, size, income, ages) in homes.items():
            township_of[household] = township
            if ages and household in listed and household in sheet:
                sheet[household] = income
            listed |= {household} if ages else set()
            (repeated if ages else sheet)[household] = income
            if ages:
                merges = len(ages) < size and not file["replaces"]
                members[household] = (members.get(household, {}) if merges else {}) | ages
    people = [(key, *pair) for key, ages in members.items() for pair in ages.items()]
    return sorted((repeated | sheet).items()), sorted(people)


def test_any_history_of_corrections_and_withdrawals_ends_as_the_rules_say(desk):
    rng = random.Random(0)
    histories = {year: [] for year in range(2001, 2005)}
    for _ in range(6):
        files = {}
        for year, history in histories.items():
            file = _random_file(rng)
            file["name"] = "replace/" * file["replaces"] + f"{year}-{len(history)}.csv"
            header = "year,household,township,size,income" + ",person,age" * file["is_people"]
            files[file["name"]] = "\n".join([header, *_lines(file, year), ""])
            history.append(file)
        desk.take(files)
    for withdrawing in (False, True, True):
        for history in histories.values() if withdrawing else ():
            desk.withdraw(history.pop(rng.randrange(len(history)))["name"])
        open_rows(run := desk.run())
        for year, history in histories.items():
            found = [
                run.db.query(f"select {columns} where year = {year} order by all")
                for columns in (
                    "household_id, income from household_rows",
                    "household_id, person_id, age from person_rows",
                )
            ]
            assert tuple([tuple(row.values()) for row in rows] for rows in found) == _replayed(
                history
            )
