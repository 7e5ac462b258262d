import re
from collections import Counter

import numpy as np
import pytest
import shap
from sklearn.metrics import adjusted_rand_score

from povwatch.methods import classifier
from povwatch.methods.treeshap import TreeExplainer
from povwatch.models import ModelShelf
from povwatch.pipeline import locked_run
from tests.pathways.panels import CAUSES, NEEDS, PLANTED, planted

ROWS = planted()
FIRST = {row["household_id"]: row for row in ROWS if row["year"] == 2020}


@pytest.mark.parametrize(
    ("kind", "truth", "word"),
    [("initial", "cause", "low"), ("stable", "cause", "up"), ("return", "later_cause", "down")],
)
def test_planted_types_are_recovered_and_named(traced, kind, truth, word):
    found = traced.rows(
        "select household_id, cluster, name from influences"
        " join pathway_types using (kind, cluster) where kind = ?",
        kind,
    )
    households, clusters, names = zip(*found, strict=True)
    causes = [CAUSES[FIRST[household][truth]] for household in households]
    assert adjusted_rand_score(causes, clusters) >= 0.8
    assert (
        np.mean(
            [name.startswith(f"{cause}: {word}") for name, cause in zip(names, causes, strict=True)]
        )
        > 0.9
    )


def test_published_coefficients_follow_the_papers_equations(traced):
    with locked_run(traced.workspace) as run:
        model = classifier.from_bytes(ModelShelf(run, "classifier").previous()["models"][0])
        background = ModelShelf(run, "pathways").previous()["background"]
    process = traced.query("from processes where kind = 'stable' order by household_id")[0]
    history = {row["year"]: row for row in ROWS if row["household_id"] == process["household_id"]}
    years = (2020, process["start_year"], process["end_year"])
    rows = np.array([[history[year][name] for name in NEEDS] for year in years], dtype=np.float32)
    masker = shap.maskers.Independent(background, max_samples=len(background))
    values = shap.TreeExplainer(model, masker, feature_perturbation="interventional").shap_values(
        rows
    )
    for step, expected in (
        (0, values[0, :, 0]),
        (process["step"], values[2, :, 2] - values[1, :, 2]),
    ):
        expected = expected / np.abs(expected).sum()
        case = ("where household_id = ? and step = ?", process["household_id"], step)
        alphas = dict(
            traced.rows(f"select feature, alpha from indicator_influences {case[0]}", *case[1:])
        )
        assert [alphas[name] for name in NEEDS] == pytest.approx(expected, abs=2e-4)
        betas = dict(
            traced.rows(f"select dimension, beta from dimension_influences {case[0]}", *case[1:])
        )
        assert betas["d1"] == pytest.approx(np.abs(expected[1::2]).sum(), abs=4e-4)


def test_shares_bridges_and_spread_match_a_count_of_the_paths(traced):
    paths = dict(traced.rows("select household_id, typed_path from pathways"))
    assert all(re.fullmatch(r"I\d(-[USR]\d)*", path) for path in paths.values())
    shares = traced.rows("select typed_path, households from path_shares where level = 'all'")
    assert dict(shares) == Counter(paths.values())
    bridges = Counter(pair for path in paths.values() for pair in re.findall(r"(U\d)-(S\d)", path))
    assert {row[:2]: row[2] for row in traced.rows("from type_bridges")} == bridges
    local = [
        path
        for name, path in paths.items()
        if (FIRST[name]["township"], FIRST[name]["village"]) == ("T1", "V2")
    ]
    spread = dict(
        traced.rows("select code, share from type_spread where township = 'T1' and village = 'V2'")
    )
    assert len(spread) == traced.value("select count(*) from pathway_types")
    assert spread == pytest.approx(
        {code: np.mean([code in path for path in local]) for code in spread}
    )
    direct = sum(bool(re.fullmatch(r"I1-S\d", path)) for path in paths.values())
    assert (
        traced.value(
            "select households from initial_type_outcomes where code = 'I1' and path = 'I-S'"
        )
        == direct
    )


def test_a_household_still_unstable_hears_how_its_type_became_stable(county):
    county.configure(PLANTED)
    county.drop("panel.csv", planted(years=range(2020, 2024)))
    county.run()
    outlooks = dict(county.rows("select household_id, text from household_outlook"))
    assert outlooks.keys() == {
        row["household_id"] for row in ROWS if row["year"] == 2023 and row["official"] != "stable"
    }
    right = [
        f"came with: {CAUSES[FIRST[name]['cause']]}: up" in text for name, text in outlooks.items()
    ]
    assert np.mean(right) > 0.9
    assert all("not proof" in text for text in outlooks.values())


def test_a_new_year_renames_no_type_though_their_sizes_swap(county):
    county.configure(PLANTED)
    county.drop("panel.csv", planted(500, range(2020, 2025)))
    county.run()
    names = "select code, name from pathway_types where kind in ('initial', 'stable')"
    initial = "select initial_cluster from pathways order by household_id limit 500"
    before, members = dict(county.rows(names)), county.rows(initial)
    newcomers = planted(600, range(2020, 2026), shares=(0, 0, 0.2, 0.8), first=500)
    county.drop("2025.csv", planted(500, [2025]) + newcomers)
    county.run()
    assert county.value("select max(end_year) from processes") == 2025
    assert (
        county.value("select arg_max(code, cases) from pathway_types where kind = 'initial'")
        == "I4"
    )
    assert dict(county.rows(names)) == before
    assert (
        np.mean([then == now for then, now in zip(members, county.rows(initial), strict=True)])
        > 0.97
    )


def test_a_correction_explains_only_the_corrected_household(county, monkeypatch):
    rows = planted(400)
    county.configure(PLANTED + "[pathways.types]\nstable = 3")
    county.drop("panel.csv", rows)
    county.run()
    assert county.value("select types from typologies where kind = 'stable'") == 3
    relations = ("states", "pathways", "processes", "influences")
    others = [f"from {name} where household_id <> 'H00000' order by all" for name in relations]
    before = [county.rows(sql) for sql in others]
    explained, explain = [], TreeExplainer.shap_values
    monkeypatch.setattr(
        TreeExplainer,
        "shap_values",
        lambda self, rows: explained.extend(rows) or explain(self, rows),
    )
    monkeypatch.delattr(classifier, "fit")
    county.drop("fix.csv", [rows[4] | {"official": "poor", "work": -4}])
    county.run()
    assert re.search(
        r"-R\d$", county.value("select typed_path from pathways where household_id = 'H00000'")
    )
    assert 0 < len(explained) <= 6
    assert [county.rows(sql) for sql in others] == before
