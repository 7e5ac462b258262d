import random

import numpy as np
import pytest

from tests.pathways.panels import BY_INCOME, FIELDS, PLANTED, histories, planted

STATES = "select * exclude (input_hash) from states order by all"


def run(county, settings, rows, **options):
    county.configure(settings)
    county.drop("panel.csv", rows)
    return county.run(**options)


def test_an_income_at_a_line_is_above_it_and_a_blank_is_unknown(county):
    incomes = {"": None, 0: "poor", -500: "poor", 100: "unstable", 149: "unstable", 150: "stable"}
    rows = [{"household_id": f"h{income}", "year": 2020, "income": income} for income in incomes]
    run(county, BY_INCOME, rows)
    assert county.rows("select household_id, state, source from states order by 1") == sorted(
        (f"h{income}", state, state and "rule") for income, state in incomes.items()
    )


def test_a_year_without_a_monitoring_line_knows_only_who_is_poor(county):
    run(county, BY_INCOME + "monitoring = { 2020 = 150 }", histories("SS", "SP"))
    assert county.rows("select state from states where year = 2021 order by household_id") == [
        ("poor",),
        (None,),
    ]


def test_without_income_the_deprivation_score_decides(county):
    lacks = "".join(f'lack{n} = {{ when = "lacks > {n}" }}\n' for n in range(6))
    settings = FIELDS + 'lacks = { type = "number" }\n[deprivations]\n' + lacks
    run(county, settings, [{"household_id": n, "year": 2020, "lacks": n} for n in range(3)])
    assert county.rows("select state from states order by household_id") == [
        ("stable",),
        ("unstable",),
        ("poor",),
    ]


def test_the_recorded_state_stands_and_the_model_fills_the_blanks(county):
    rows = planted(500)
    truth = {(row["household_id"], row["year"]): row["official"] for row in rows}
    for row in rows[::7]:
        row["official"] = ""
    rows[1] |= {"official": "stable", "health": -4}
    rows[7] |= dict.fromkeys(["health", "schooling", "work", "housing", "noise"], "")
    run(county, PLANTED, rows)
    found = county.query("from states order by household_id, year")
    assert (found[7]["state"], found[7]["source"]) == (None, None)
    assert (found[1]["state"], found[1]["source"], found[1]["looks_unstable"]) == (
        "stable",
        "recorded",
        True,
    )
    assert sum(row["looks_unstable"] for row in found) < 15
    filled = [row for row in found if row["source"] == "model"]
    assert len(filled) == len(rows[::7]) - 1
    assert (
        np.mean([row["state"] == truth[row["household_id"], row["year"]] for row in filled]) > 0.95
    )


def test_no_household_is_scored_by_a_model_that_learned_it(county):
    # Each household has a signature and a state drawn at random: only memory could link them.
    draw = random.Random(0)
    rows = [
        {"household_id": number, "year": year, "official": state, "health": number}
        for number in range(120)
        for state in [draw.choice(["unstable", "stable"])]
        for year in range(2000, 2020)
    ]
    overfit = "[states.boosting]\nmax_depth = 8\nlearning_rate = 1\n"
    run(county, PLANTED + overfit, rows)
    assert (
        county.value("select avg(((p_stable > 0.5) = (state = 'stable'))::int) from states") < 0.62
    )
    assert (
        county.value("select value from state_scores where metric = 'macro_auc' and year is null")
        < 0.62
    )


def test_a_household_known_not_to_be_poor_is_never_filled_as_poor(county):
    rows = planted(400)
    for row in rows[::15]:
        row["official"] = ""
    run(county, PLANTED + 'not_poor = "official is null"', rows)
    assert county.rows(
        "select count(*), max(p_poor), bool_or(state = 'poor') from states where source = 'model'"
    ) == [(len(rows[::15]), 0, False)]


def test_with_hardly_any_poor_the_model_is_binary_and_explains_the_not_stable_margin(county):
    rows = planted(400)
    for row in rows[15:]:
        row["official"] = row["official"].replace("poor", "unstable")
    run(county, PLANTED, rows)
    assert county.value("select classes from state_classifier") == ["unstable", "stable"]
    assert (
        county.value("select count(*) from states where state = 'poor' and p_unstable > 0.5") == 3
    )
    strongest = "select arg_max(alpha, abs(alpha)) from type_influences where code = ?"
    assert county.value(strongest, "I1") > 0
    assert county.value(strongest, "S1") > 0
    assert county.value(strongest, "R1") < 0


def test_a_column_that_only_the_poor_years_lack_is_not_learned_from(county):
    rows = [row | {"noise": ""} if row["year"] == 2020 else row for row in planted(200)]
    run(county, PLANTED, rows)
    assert county.value("select left_out from state_classifier") == ["noise"]
    assert county.value("select count(*) from type_influences where feature = 'noise'") == 0


def test_sampled_training_keeps_the_probabilities_true(county):
    rows = planted(1200)
    draw = random.Random(1)
    for row in rows:
        row["official"] = "unstable" if draw.random() < 0.1 else "stable"
    run(county, PLANTED + "[states.boosting]\ntraining_rows = 1000", rows)
    assert county.value("select training_rows from state_classifier") == pytest.approx(
        1000, rel=0.15
    )
    assert county.value("select avg(p_unstable) from states") == pytest.approx(0.1, abs=0.025)


def test_a_model_that_learns_the_rule_says_so_beside_every_score(county):
    spelled = [(state + "S") for state in "PUS"]
    rows = [
        row | {"household_id": f"{row['household_id']}{n}"}
        for n in range(50)
        for row in histories(*spelled)
    ]
    run(county, BY_INCOME + "[features]\nincome = {}", rows)
    assert county.value("select bool_and(note like '%also sees (income)%') from state_scores")
    assert county.rows("select distinct source, looks_unstable from states") == [("rule", False)]


def test_the_classifier_is_validated_by_household_and_by_time(traced):
    scores = traced.rows(
        "select validation, year, value > 0.95, note from state_scores where metric = 'macro_auc'"
    )
    assert sorted(scores) == [("household", None, True, None), ("time", 2024, True, None)]
    assert traced.value("select sum(rows) from state_confusion where year = 2024") == 900
    assert (
        traced.value(
            "select sum(rows) from state_calibration where year is null and state = 'poor'"
        )
        == 4500
    )


def test_a_missing_gpu_is_explained_and_the_recorded_states_still_appear(county):
    outcome = run(county, PLANTED + 'device = "cuda:99"', planted(100), may_fail=True)
    assert [
        problem.subject for problem in outcome.problems if 'device = "cpu"' in problem.message
    ] == ["classifier"]
    assert county.value("select count(*) from states where source = 'recorded'") == 500


def test_a_recorded_value_that_is_no_state_is_reported_without_quoting_it(county):
    rows = histories("PS")
    rows[0]["official"] = "secret"
    outcome = run(county, BY_INCOME + '[states]\nrecorded = "official"', rows)
    (message,) = [problem.message for problem in outcome.problems if problem.kind == "bad_state"]
    assert "1 rows" in message
    assert "secret" not in message


def test_an_unknown_feature_to_leave_out_is_a_settings_error(county):
    county.configure(PLANTED + 'without = ["wealth"]')
    outcome = county.cli("run")
    assert outcome.status == 2
    assert "states.without" in outcome.err


def test_the_order_of_rows_changes_nothing(county, traced):
    run(county, PLANTED, random.Random(0).sample(planted(), 4500))
    for sql in (STATES, "from pathways order by all", "from type_influences order by all"):
        assert county.rows(sql) == traced.rows(sql)
