"""The measures by their definitions, household by household, in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from types import SimpleNamespace

from tests.measure.random_panel import INDICATORS, WAVES

PLACE = ("county", "township", "village")


class Oracle:
    def __init__(self, panel, weights=None, k=None):
        self.panel = panel
        self.weights, self.k = weights or panel.weights, k or panel.k
        self.households = [self._scored(row) for row in panel.rows]
        self.seen = {(each.household_id, each.year): each for each in self.households}
        for each in self.households:
            each.wave = self.wave(each.year)

    def measured(self, township, year):
        wave = [r for r in self.panel.rows if (r["township"], r["year"]) == (township, year)]
        return [name for name in self.weights if any(row[name] is not None for row in wave)]

    def _scored(self, row):
        panel, it = self.panel, SimpleNamespace(**row)
        it.w = (it.weight if panel.weighted else 1) * (it.size if panel.people else 1)
        it.unit = (it.stratum, it.psu) if panel.design else (None, it.household_id)
        it.measured = self.measured(it.township, it.year)
        total = sum(self.weights[name] for name in it.measured)
        it.parts = {name: self.weights[name] / total * (row[name] or 0) for name in it.measured}
        it.score = it.count = it.poor = it.grade = None
        if all(row[name] is not None for name in it.measured):
            it.score, it.count = sum(it.parts.values()), sum(row[name] for name in it.measured)
            it.poor = it.score >= self.k
            share = Fraction(it.count, len(it.measured))
            it.grade = "high" if 2 * share >= 1 else "medium" if 3 * share >= 1 else "low"
        it.status = {name: row[name] for name in INDICATORS} | {"multidimensional": it.poor}
        return it

    def wave(self, year):
        return [each for each in self.households if each.year == year]

    def scored(self, year):
        return [each for each in self.wave(year) if each.score is not None]

    def previous(self, household):
        return self.seen.get(
            (household.household_id, year_before(household.township, household.year))
        )

    def comparable(self, township, year):
        before = year_before(township, year)
        return before and self.measured(township, before) == self.measured(township, year)

    def followed(self, year, outcome):
        """The households whose outcome is known in this wave and the one before."""
        return [
            each
            for each in self.wave(year)
            if each.status[outcome] is not None
            and (before := self.previous(each))
            and before.status[outcome] is not None
            and (outcome != "multidimensional" or self.comparable(each.township, year))
        ]

    def past(self, household):
        return [
            each
            for each in self.households
            if each.household_id == household.household_id and each.year < household.year
        ]


def year_before(township, year):
    years = WAVES[township]
    return years[years.index(year) - 1] if year in years[1:] else None


def within(area):
    return lambda each: all(area[name] in (None, getattr(each, name)) for name in PLACE)


def influence(sample, domain, y, x, drawn):
    """A weighted ratio in the domain, and each sampling unit's linearised influence on it."""
    inside = [each for each in sample if domain(each)]
    total = sum(each.w * x(each) for each in inside)
    if not total:
        return None, {}
    value = Fraction(sum(each.w * y(each) for each in inside)) / total
    units = {each.unit: Fraction(0) for each in drawn}
    for each in inside:
        units[each.unit] += each.w * (y(each) - value * x(each)) / total
    return value, units


def standard_error(units):
    strata = defaultdict(list)
    for (stratum, _), z in units.items():
        strata[stratum].append(z)
    variance = 0
    for values in strata.values():
        n, mean = len(values), sum(values) / len(values)
        spread = sum((z - mean) ** 2 for z in values)
        variance += Fraction(n, n - 1) * spread if n > 1 else mean**2
    return float(variance) ** 0.5


def ratio(sample, domain, y, x=lambda each: 1):
    """The estimate and its standard error."""
    # Households with a blank answer are still part of the sample that was drawn.
    value, units = influence(sample, domain, y, x, sample[0].wave if sample else [])
    own_units = {each.unit for each in sample if domain(each) and x(each)}
    return value, standard_error(units) if len(own_units) > 1 else None


def censored(each):
    return each.score * each.poor


ALKIRE_FOSTER = {
    "h": (lambda each: each.poor, lambda each: 1),
    "a": (censored, lambda each: each.poor),
    "m0": (censored, lambda each: 1),
}
