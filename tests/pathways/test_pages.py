import re

import pytest

from povwatch.errors import Skipped
from povwatch.evaluate.classifiers import compare
from povwatch.evaluate.comparison import Effort
from povwatch.pipeline import locked_run
from povwatch.reports import sankey
from povwatch.reports.county import pathways
from povwatch.reports.model import classifier
from povwatch.reports.rendering import Renderer
from tests.pathways.panels import BY_INCOME, PLANTED, histories, planted


def pages(county):
    with locked_run(county.workspace) as run:
        render = Renderer(run.settings)
        return (
            render("pathways.html", **pathways.context(run)),
            render("model/classifier.html", **classifier.context(run)),
        )


def test_the_page_shows_every_type_with_its_heatmap_and_ranked_areas(traced):
    page, model = pages(traced)
    for code, name in traced.rows("select code, name from pathway_types"):
        assert f"<b>{code}</b> {name}" in page
        assert f"ever had {code}, by area" in page
    assert page.count('class="heatmap"') == 4
    auc = traced.value("select value from state_scores where metric = 'macro_auc' and year is null")
    assert f"{auc:.3f}" in model


def test_a_chinese_page_holds_no_english_and_a_label_stays_text(county):
    settings = PLANTED.replace("health = { dimension", 'health = { label = "<i>健康", dimension')
    county.configure('language = "zh"\n' + settings)
    county.drop("panel.csv", planted(300))
    county.run()
    for page in pages(county):
        text = re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)
        own = {"schooling", "work", "housing", "noise", "povwatch", "rier"}
        assert set(re.findall("[a-z]{4,}", text)) <= own
    assert "&lt;i&gt;健康偏低" in pages(county)[0]


def test_with_too_little_data_the_pages_and_the_comparison_say_why(county):
    county.configure(BY_INCOME + "[features]\nincome = {}")
    county.run()
    assert "No household has a known state" in pages(county)[0]
    county.drop("panel.csv", histories("PUS", "S"))
    county.run()
    page, model = pages(county)
    assert "I-U-S" in page
    assert "Too few households" in page
    assert "Too few households" in model
    with locked_run(county.workspace) as run, pytest.raises(Skipped):
        compare(run, Effort())


def test_the_sankey_neither_overlaps_nodes_nor_loses_households():
    drawn = sankey.layout([(["I1", "S1"], 60), (["I1", "U1", "S1"], 39), (["I2"], 1)])
    first, second, direct, spell, late = drawn["nodes"]
    assert [node.share for node in drawn["nodes"]] == [0.99, 0.01, 0.6, 0.39, 0.39]
    assert first.y + first.height < second.y
    assert (
        first.departed
        == pytest.approx(direct.arrived + spell.arrived)
        == pytest.approx(first.height)
    )
    assert late.arrived == pytest.approx(late.height)


def test_the_papers_rivals_are_compared_on_the_same_splits(traced):
    with locked_run(traced.workspace) as run:
        by_household, by_time = compare(run, Effort(households=300, repeats=2))
    assert [row.model for row in by_household.rows[2:]] == ["Random forest", "Decision tree"]
    assert "300 households" in by_household.notes[0]
    assert all(row.cells[0].value > 0.9 for row in (*by_household.rows, *by_time.rows))
    assert by_household.rows[0].cells[0].spread is not None
