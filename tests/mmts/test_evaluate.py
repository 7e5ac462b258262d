import math

import numpy as np
import pytest

from povwatch.evaluate.comparison import Cell, Column, Row, Table
from povwatch.methods.mmts_protocol import trial
from povwatch.mmts.cohort import read_cohort
from povwatch.pipeline import locked_run
from tests.mmts.panels import SETTINGS, real_panel_settings, run_to_distances, synthetic_rows


def page(county):
    return (county.root / "out/evaluation.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["pk_graduation", "de_health"])
def test_on_real_panels_the_poor_are_found_and_the_rich_are_left_alone(county, reference, name):
    county.configure(real_panel_settings(name))
    county.drop("panel.csv", reference / name / "panel.csv")
    run_to_distances(county)
    richest_share = county.value(
        "select avg(rich::int) from mmd join (select household_id, year,"
        " percent_rank() over (partition by year order by income) > 0.8 as rich from households)"
        " using (household_id, year) where flagged"
    )
    assert richest_share <= 0.05
    assert county.value("select circular from mmd_spaces")

    with locked_run(county.workspace) as run:
        cohort = read_cohort(run)
    rows = cohort.labelled
    data = cohort.panel[rows], cohort.outcomes[rows], cohort.households["is_poor"].to_numpy()[rows]
    assert np.mean([trial("default", *data, seed)["g_means_poor"] for seed in range(30)]) >= 0.88
    assert trial("published", *data, 0)["richest_share"] > 0.1


def test_evaluate_samples_writes_every_row_and_needs_no_lock(county):
    county.configure(SETTINGS)
    county.drop("extract.csv", synthetic_rows(600))
    run_to_distances(county)
    published = county.workspace.published.read_bytes()
    with locked_run(county.workspace):
        outcome = county.cli("evaluate", "--only", "distances", "--repeats", 2, "--households", 400)
    assert outcome.status == 0 and "evaluation.html" in outcome.out
    for text in ("shortfalls only", "as published", "Two-way fixed effects", "LSTM", "±"):
        assert text in page(county)
    assert "300 reference and 100 abnormal" in page(county) and "from 600" in page(county)
    assert county.workspace.published.read_bytes() == published


def test_comparisons_with_too_little_data_give_their_reasons_in_the_workspaces_language(county):
    county.configure('language = "zh"\n' + SETTINGS)
    county.drop("extract.csv", [row for row in synthetic_rows(8) if row["year"] == 2023])
    county.run()
    assert county.cli("evaluate").status == 0
    assert page(county).count("未作对比") == 3 and "异常组有 2 户" in page(county)


def test_evaluate_before_any_run_says_what_to_do(county):
    county.configure(SETTINGS)
    outcome = county.cli("evaluate")
    assert outcome.status == 1 and "povwatch run" in outcome.err


def test_settings_that_the_published_database_has_not_seen_ask_for_a_run(county):
    county.configure(SETTINGS)
    county.drop("extract.csv", synthetic_rows(8))
    run_to_distances(county)
    county.configure(SETTINGS.replace("age = {}", "age = {}\nrating = {}"))
    outcome = county.cli("evaluate")
    assert outcome.status == 1 and "povwatch run" in outcome.err


def test_the_best_cell_is_judged_as_printed_and_blanks_never_win():
    rows = [Row("", [Cell(value)] * 2) for value in (0.9004, 0.9001, 0.5, math.nan)]
    table = Table("", [Column("", "higher"), Column("", "lower")], rows)
    assert [table.is_best(0, row.cells[0]) for row in rows] == [True, True, False, False]
    assert [table.is_best(1, row.cells[1]) for row in rows] == [False, False, True, False]
