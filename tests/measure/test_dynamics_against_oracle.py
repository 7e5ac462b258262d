from collections import Counter
from fractions import Fraction
from statistics import NormalDist

import pytest

from tests.measure.agreement import agrees, estimates, rows_of
from tests.measure.oracle import (
    ALKIRE_FOSTER,
    influence,
    ratio,
    standard_error,
    within,
    year_before,
)
from tests.measure.random_panel import WAVES

# The oracle calls each function before its loop moves on.
# ruff: noqa: B023, E731


def test_return_relapse_and_exit_rates_match_with_their_errors(survey):
    oracle = survey.oracle
    for row in rows_of(survey, "return_rates"):
        name, area = row["indicator"], within(row)
        sample = oracle.followed(row["year"], name)
        was = lambda e: bool(oracle.previous(e).status[name])
        now = lambda e: bool(e.status[name])
        once = lambda e: not was(e) and any(p.status[name] for p in oracle.past(e))
        rates = {
            ("return_rate", "returned", "at_risk"): (now, lambda e: not was(e)),
            ("relapse_rate", "relapsed", "once_deprived"): (now, once),
            ("exit_rate", "exited", "were_deprived"): (lambda e: not now(e), was),
        }
        for (rate, cases, exposed), (event, base) in rates.items():
            estimates(row, rate, ratio(sample, area, lambda e: event(e) and base(e), base))
            own = [each for each in sample if area(each) and base(each)]
            agrees(row, **{exposed: len(own), cases: sum(map(event, own))})


def returners(oracle, year):
    followed = oracle.followed(year, "multidimensional")
    return [each for each in followed if each.poor and not oracle.previous(each).poor]


def test_the_returners_shares_and_m0_match(survey):
    oracle = survey.oracle
    for row in rows_of(survey, "returner_measures"):
        year, area = row["year"], within(row)
        sample = [each for each in oracle.scored(year) if oracle.comparable(each.township, year)]
        returned = {each.household_id for each in returners(oracle, year)}
        back = lambda e: e.household_id in returned
        agrees(
            row,
            returned_share=ratio(sample, area, back, lambda e: e.poor)[0],
            h=ratio(sample, area, back)[0],
            a=ratio(sample, area, lambda e: e.score * back(e), back)[0],
            m0=ratio(sample, area, lambda e: e.score * back(e))[0],
        )


def test_what_the_returners_newly_fell_into_matches(survey):
    oracle = survey.oracle
    for row in rows_of(survey, "returner_indicators"):
        name, area, sample = row["indicator"], within(row), returners(oracle, row["year"])
        newly = lambda e: bool(e.status[name] and not oracle.previous(e).status[name])
        agrees(
            row,
            newly_deprived_share=ratio(sample, area, newly)[0],
            contribution=ratio(sample, area, lambda e: e.parts.get(name, 0), lambda e: e.score)[0],
        )


def test_changes_match_with_errors_that_allow_for_the_same_households(survey):
    oracle = survey.oracle
    for row in rows_of(survey, "poverty_changes"):
        year, outcome = row["year"], row["indicator"] or "multidimensional"
        y, x = ALKIRE_FOSTER.get(row["measure"], (lambda e: e.status[outcome], lambda e: 1))
        known = [
            each
            for each in oracle.households
            if each.status[outcome] is not None
            and year_before(each.township, year)
            and (row["indicator"] or oracle.comparable(each.township, year))
        ]
        earlier = [each for each in known if each.year == year_before(each.township, year)]
        later = [each for each in known if each.year == year]
        known_in_either = earlier + later
        before, z0 = influence(earlier, within(row), y, x, known_in_either)
        after, z1 = influence(later, within(row), y, x, known_in_either)
        agrees(row, before=before, after=after)
        if before is None or after is None:
            agrees(row, change=None, change_se=None, p_value=None)
            continue
        se = standard_error({unit: z1[unit] - z0[unit] for unit in z0})
        agrees(row, change=after - before, change_se=se)
        if se:
            p_value = 2 * NormalDist().cdf(-abs(float(after - before)) / se)
            assert row["p_value"] == pytest.approx(p_value, abs=2e-7)
        if row["previous_year"]:
            agrees(row, annual_change=(after - before) / (year - row["previous_year"]))


def test_grade_transitions_match(survey):
    oracle = survey.oracle
    for row in rows_of(survey, "grade_transitions"):
        start = lambda e: oracle.previous(e).grade == row["from_grade"]
        moved = lambda e: start(e) and e.grade == row["to_grade"]
        sample = oracle.followed(row["year"], "multidimensional")
        agrees(row, share=ratio(sample, within(row), moved, start)[0])


def test_attrition_accounts_for_every_household_of_the_wave_before(survey):
    oracle = survey.oracle
    for row in rows_of(survey, "attrition"):
        year = row["year"]
        own = [e for e in oracle.households if within(row)(e) and year_before(e.township, year)]
        before = {e.household_id for e in own if e.year == year_before(e.township, year)}
        now = {e.household_id for e in own if e.year == year}
        agrees(row, previous=len(before), stayed=len(before & now), joined=len(now - before))
        agrees(row, gone=len(before - now), attrition_rate=Fraction(len(before - now), len(before)))


def spell_starts(oracle):
    """For each poor household and year, the first year of its spell."""
    starts = {}
    for each in sorted(oracle.households, key=lambda each: each.year):
        before = oracle.previous(each)
        goes_on = before and before.poor and oracle.comparable(each.township, each.year)
        if each.poor:
            start = starts[each.household_id, before.year] if goes_on else each.year
            starts[each.household_id, each.year] = start
    return starts


def test_spells_are_the_runs_of_consecutive_poor_waves(survey):
    starts = spell_starts(survey.oracle)
    lengths = Counter((household, start) for (household, _), start in starts.items())
    rows = rows_of(survey, "spells")
    assert {(row["household_id"], row["start_year"]): row["waves"] for row in rows} == lengths
    for row in rows:
        is_latest = row["end_year"] == WAVES[row["household_id"][:2]][-1]
        assert (row["ending"] == "ongoing") == is_latest


def test_spell_lengths_share_out_the_poor(survey):
    starts = spell_starts(survey.oracle)
    for row in rows_of(survey, "spell_lengths"):
        year = row["year"]
        length = lambda e: sum(starts[e.household_id, year] <= y <= year for y in WAVES[e.township])
        poor = [each for each in survey.oracle.scored(year) if each.poor]
        agrees(row, share=ratio(poor, within(row), lambda e: length(e) == row["waves"])[0])


def test_chronic_and_transient_poverty_match(survey):
    for row in rows_of(survey, "chronic_poverty"):
        sample = []
        for each in survey.oracle.scored(row["year"]):
            waves = [p.poor for p in [*survey.oracle.past(each), each] if p.poor is not None]
            each.duration = Fraction(sum(waves), len(waves))
            sample += [each] * (len(waves) > 1)
        share = lambda test: ratio(sample, within(row), lambda e: test(e.duration))[0]
        agrees(
            row,
            chronic=share(lambda duration: duration >= Fraction(2, 3)),
            transient=share(lambda duration: 0 < duration < Fraction(2, 3)),
            never=share(lambda duration: duration == 0),
        )
