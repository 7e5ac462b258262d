import random
from fractions import Fraction

import pytest

from povwatch.editions import EDITIONS
from tests.measure.agreement import agrees, estimates, rows_of
from tests.measure.oracle import ALKIRE_FOSTER, Oracle, censored, ratio, within
from tests.measure.running import measured

# The oracle calls each function before its loop moves on.
# ruff: noqa: B023


def check_poverty(rows, oracle):
    for row in rows:
        sample, area = oracle.scored(row["year"]), within(row)
        for name, (y, x) in ALKIRE_FOSTER.items():
            estimates(row, name, ratio(sample, area, y, x))
        near, deep = oracle.k * Fraction(3, 5), min(oracle.k * Fraction(3, 2), 1)
        estimates(row, "vulnerable", ratio(sample, area, lambda e: near <= e.score < oracle.k))
        estimates(row, "severe", ratio(sample, area, lambda e: e.score >= deep))
        counted, everybody = sum(map(area, sample)), sum(map(area, oracle.wave(row["year"])))
        agrees(row, households=counted, left_out=everybody - counted)


def test_every_household_has_the_exact_score_count_and_grade(survey):
    published = {(row["household_id"], row["year"]): row for row in rows_of(survey, "scores")}
    assert published.keys() == survey.oracle.seen.keys()
    assert any(each.score == survey.oracle.k for each in survey.oracle.households)
    for key, each in survey.oracle.seen.items():
        agrees(published[key], score=each.score, deprived_count=each.count)
        assert (published[key]["poor"], published[key]["grade"]) == (each.poor, each.grade)


def test_each_deprivation_is_true_false_or_unknown_as_in_the_file(survey):
    for row in rows_of(survey, "deprivations"):
        household = survey.oracle.seen[row["household_id"], row["year"]]
        assert row["deprived"] == household.status[row["indicator"]]


def test_h_a_and_m0_and_their_errors_match_in_every_area_and_year(survey):
    rows = rows_of(survey, "poverty_measures")
    assert len(rows) == 4 + 7 + 10 + 20
    check_poverty(rows, survey.oracle)


@pytest.mark.parametrize("k", ["1/3", "0.4", "1"])
def test_another_cut_off_needs_no_rerun(surveys, k):
    survey = surveys["clustered"]
    check_poverty(rows_of(survey, f"poverty_at({k})"), Oracle(survey.panel, k=Fraction(k)))


def test_other_weights_need_no_rerun(survey):
    weights = {"d0": Fraction(1, 10), "d2": Fraction(1, 5), "d4": Fraction(7, 10)}
    rows = rows_of(survey, "poverty_with({d0: 0.1, d1: 0, d2: 1/5, d4: 0.7}, 0.3)")
    check_poverty(rows, Oracle(survey.panel, weights, Fraction(3, 10)))


def test_indicator_rates_and_contributions_match(survey):
    for row in rows_of(survey, "indicator_measures"):
        name, area, scored = row["indicator"], within(row), survey.oracle.scored(row["year"])
        sample = [each for each in scored if name in each.measured]
        estimates(row, "deprivation_rate", ratio(sample, area, lambda e: e.status[name]))
        estimates(row, "censored_rate", ratio(sample, area, lambda e: e.status[name] * e.poor))
        part = ratio(scored, area, lambda e: e.parts.get(name, 0) * e.poor, censored)
        estimates(row, "contribution", part)


def test_groups_are_domains_of_the_whole_sample(survey):
    for row in rows_of(survey, "group_measures"):
        sample, area = survey.oracle.scored(row["year"]), within(row)
        for name, (y, x) in ALKIRE_FOSTER.items():
            estimates(
                row, name, ratio(sample, lambda e: area(e) and e.kin == row["subgroup"], y, x)
            )
        if row["households"]:
            part = ratio(sample, area, lambda e: censored(e) * (e.kin == row["subgroup"]), censored)
            agrees(row, contribution=part[0])


def test_income_poverty_matches_at_each_line_and_at_another(survey):
    rows = rows_of(survey, "income_measures") + rows_of(survey, "income_poverty_at(130)")
    assert {row["threshold"] for row in rows} == {100, 150, 130}
    for row in rows:
        sample = [each for each in survey.oracle.wave(row["year"]) if each.income is not None]
        line = int(row["threshold"])
        for power, name in enumerate(("headcount", "gap", "severity")):
            shortfall = lambda e: (e.income < line) * Fraction(line - e.income, line) ** power  # noqa: E731
            estimates(row, name, ratio(sample, within(row), shortfall))


def reaching(row):
    cutoff = Fraction(row["cutoff"]).limit_denominator(10)
    return lambda each: (each.score if row["kind"] == "score" else each.count) >= cutoff


def test_the_sweeps_by_score_and_by_count_match(surveys):
    survey = surveys["people"]
    for row in rows_of(survey, "cutoff_measures"):
        sample, area, poor = survey.oracle.scored(row["year"]), within(row), reaching(row)
        score = lambda e: e.score * poor(e)  # noqa: E731
        h, a, m0 = (
            ratio(sample, area, poor),
            ratio(sample, area, score, poor),
            ratio(sample, area, score),
        )
        agrees(row, h=h[0], a=a[0], m0=m0[0])


def test_dimensions_contributions_match_at_every_cut_off(surveys):
    survey = surveys["people"]
    for row in rows_of(survey, "cutoff_dimensions where level = 'county'"):
        names = ("d0", "d2", "d4") if row["dimension"] == "m0" else ("d1", "d3")
        poor = reaching(row)
        part, _ = ratio(
            survey.oracle.scored(row["year"]),
            within(row),
            lambda e: sum(e.parts.get(name, 0) for name in names) * poor(e),
            lambda e: e.score * poor(e),
        )
        agrees(row, contribution=part)


def test_grade_shares_match(survey):
    for row in rows_of(survey, "grade_measures"):
        sample = survey.oracle.scored(row["year"])
        agrees(row, share=ratio(sample, within(row), lambda e: e.grade == row["grade"])[0])


def test_m0_is_h_times_a_and_each_interval_holds_its_estimate(survey):
    for row in rows_of(survey, "poverty_measures"):
        agrees(row, m0=row["h"] * (row["a"] or 0))
        assert 0 <= row["h_low"] <= row["h"] <= row["h_high"] <= 1
        assert row["h_low"] < row["h_high"]


@pytest.mark.parametrize(
    ("relation", "whole"),
    [
        ("indicator_measures", "level, county, township, village, year"),
        ("dimension_measures", "level, county, township, village, year"),
        ("group_measures", "level, county, township, village, year, breakdown"),
        ("area_contributions", "level, year"),
    ],
)
def test_contributions_sum_to_one(survey, relation, whole):
    sums = f"(select sum(contribution) as total from {relation} group by {whole}) where total >= 0"
    for row in rows_of(survey, sums):
        agrees(row, total=1)


def test_every_level_adds_up_to_the_whole(survey):
    totals = survey.query("""
        select year, level, sum(households) as n, sum(population * m0) as m0
        from poverty_measures group by all order by level
    """)
    whole = {row["year"]: row for row in totals if row["level"] == "all"}
    assert len(totals) == 4 * len(whole)
    for row in totals:
        agrees(row, n=whole[row["year"]]["n"], m0=whole[row["year"]]["m0"])


def test_the_order_of_the_rows_changes_no_figure(surveys, tmp_path):
    first = surveys["clustered"]
    rows = random.Random(0).sample(first.panel.rows, len(first.panel.rows))
    second = measured(tmp_path, first.panel.settings, {"all.csv": rows})
    for (table,) in first.rows("select table_name from duckdb_tables() order by all"):
        if table not in ("runs", "stages", "extracts", *EDITIONS):
            query = f"from {table} order by all"
            assert first.rows(query) == second.rows(query), table
