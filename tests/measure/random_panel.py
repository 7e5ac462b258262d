"""A small synthetic survey with every awkwardness: blanks, gaps, uneven waves, a lost column."""

import random
from fractions import Fraction

WAVES = {"T0": (2018, 2019, 2020, 2022), "T1": (2018, 2020, 2022), "T2": (2018, 2019, 2020)}
INDICATORS = ("d0", "d1", "d2", "d3", "d4")
LINE = 100


class RandomPanel:
    def __init__(self, seed, weighted=False, people=False, design=False):
        draw = random.Random(seed)
        self.weighted, self.people, self.design = weighted, people, design
        self.weights = {name: Fraction(1, draw.choice([3, 6, 20])) for name in INDICATORS}
        # Some household always sits exactly on a cut-off that two weights add up to.
        self.k = (self.weights["d0"] + self.weights["d1"]) / sum(self.weights.values())
        self.rows = [
            row
            for township, years in WAVES.items()
            for number in range(24)
            for row in self._household(draw, township, number, years)
        ]

    def _household(self, draw, township, number, years):
        luck = draw.random()
        stratum = draw.randrange(3)
        home = {
            "household_id": f"{township}-{number}",
            "county": "C1" if township == "T2" else "C0",
            "township": township,
            "village": f"V{number % 2}",
            "stratum": f"S{stratum}",
            "psu": f"P{draw.randrange(6 if stratum else 2)}",
            "kin": draw.choice(["a", "b", None]),
        }
        for year in years:
            if draw.random() < 0.12:
                continue
            row = home | {"year": year, "weight": draw.randint(1, 9), "size": draw.randint(1, 6)}
            row["income"] = None if draw.random() < 0.05 else draw.randrange(-10, 300, 10)
            for name in INDICATORS:
                unknown = draw.random() < 0.03 or (township, year, name) == ("T1", 2022, "d4")
                row[name] = None if unknown else int(draw.random() < 0.1 + 0.5 * luck)
            yield row

    @property
    def settings(self):
        fields = [
            "year",
            "county",
            "township",
            "village",
            "stratum",
            "psu",
            "kin",
            "income",
            "size",
        ]
        return "\n".join(
            [
                "[fields]",
                *(f"{name} = {{}}" for name in fields + ["weight"] * self.weighted),
                *(f'{name} = {{ type = "flag" }}' for name in INDICATORS),
                f"[lines]\npoverty = {LINE}\n[deprivations]",
                *(
                    f'{name} = {{ when = "{name}", weight = "{weight}", dimension = "m{n % 2}" }}'
                    for n, (name, weight) in enumerate(self.weights.items())
                ),
                f'[measure]\nk = "{self.k}"\ngroups = ["kin"]',
                'unit = "people"' * self.people,
                'strata = "stratum"\nclusters = "psu"' * self.design,
            ]
        )
