"""Small synthetic panels whose states, and the reasons for them, are known."""

import numpy as np

from povwatch.pipeline import stages

FIELDS = """
[fields]
year = {}
township = {}
village = {}
official = {}
income = { type = "number" }
"""
BY_INCOME = FIELDS + "[lines]\npoverty = 100\n"
CAUSES = ("health", "schooling", "work", "housing")
NEEDS = (*CAUSES, "noise")
PLANTED = (
    FIELDS
    + "".join(f'{name} = {{ type = "number" }}\n' for name in NEEDS)
    + "[lines]\npoverty = 100\n[features]\n"
    + "".join(f'{name} = {{ dimension = "d{at % 2}" }}\n' for at, name in enumerate(NEEDS))
    + "[pathways]\nbootstraps = 2\nsample_size = 400\n"
    + '[states]\nrecorded = "official"\n'
)
INCOMES = {"P": 50, "U": 120, "S": 200, "?": ""}


def only_stages(monkeypatch):
    """Leaves out the stages that these tests do not look at."""
    wanted = {"extracts", "staging", "measure", "known_states", "classifier", "states", "pathways"}
    kept = [stage for stage in stages.all_stages() if stage.name in wanted]
    monkeypatch.setattr(stages, "all_stages", lambda: kept)


def histories(*spelled):
    """A household for each text such as PUS, named by it. `?` is a blank income, `_` an absence."""
    return [
        {"household_id": states, "year": 2020 + step, "township": "North", "village": "Hill"}
        | {"official": "", "income": INCOMES[letter]}
        for states in spelled
        for step, letter in enumerate(states)
        if letter != "_"
    ]


def planted(households=900, years=range(2020, 2025), shares=(0.4, 0.3, 0.2, 0.1), first=0):
    """Each household starts poor from one cause, recovers from it, and may meet another.

    `cause` is what it starts with. A year's rows do not depend on which other years are asked for.
    """
    rows = []
    for number in range(first, first + households):
        random = np.random.default_rng(number)
        cause, later_cause = random.choice(4, p=shares), random.integers(4)
        recovery, setback = random.integers(1, 5), random.integers(4, 16)
        for step in range(max(years) - 2019):
            values = random.normal(0, 0.25, len(NEEDS))
            if step < recovery:
                values[cause] -= 4 if step == 0 else 2
            elif step == setback:
                values[later_cause] -= 2
            state = ("poor", "unstable", "stable")[np.digitize(values[:4].min(), [-3, -1])]
            if 2020 + step in years:
                rows.append(
                    {"household_id": f"H{number:05}", "year": 2020 + step, "official": state}
                    | {"township": f"T{number % 12}", "village": f"V{number % 5}", "income": 200}
                    | dict(zip(NEEDS, values.round(2), strict=True))
                    | {"cause": cause, "later_cause": later_cause}
                )
    return rows
