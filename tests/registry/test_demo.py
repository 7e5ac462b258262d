import json

import fastexcel
import numpy as np
import polars as pl
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score

from povwatch.demo import county as simulation
from povwatch.demo.county import write_county
from povwatch.demo.places import Places
from povwatch.demo.policy import MONITORING_LINES
from povwatch.demo.workspace import make_demo
from tests.checks.stages import run_checks
from tests.county import County


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    county = County(tmp_path_factory.mktemp("demo"))
    county.made = make_demo(county.workspace, 2000, years=7)
    county.problems = run_checks(county).problems
    return county


def test_every_export_is_read_without_a_problem_and_fills_every_feature(demo):
    assert demo.problems == []
    assert demo.value("select count(*) from households where year = 2019") == 2000
    varying = "select count(distinct feature) from wave_summaries where variance > 0"
    assert demo.value(varying) == 36


def test_every_planted_slip_is_found_by_its_check(demo):
    found = set(demo.rows("select check_id, household_id from findings where is_latest"))
    planted = {(check, number) for check, numbers in demo.made.slips.items() for number in numbers}
    assert len(planted) == 20
    assert planted <= found
    only_planted = {"no_head", "two_heads", "bad_id_number", "child_as_labour", "road_too_far"}
    assert {pair for pair in found if pair[0] in only_planted} <= planted


def test_households_split_change_number_and_leave(demo):
    assert set(demo.rows("select kind from household_links")) == {("split",), ("renumbered",)}
    assert demo.value("select count(*) from departures") > 50


def test_only_the_planted_column_jumps(demo):
    assert demo.rows("select township, year, check_id from wave_jumps order by year") == [
        ("Hekou", 2022, "leap_production_power"),
        ("Hekou", 2023, "leap_production_power"),
    ]


def year_of_households(folder, year):
    labour, months = pl.col("劳动技能"), pl.col("务工时间（月）")
    people = pl.read_csv(
        folder / "人员信息.csv",
        skip_rows=2 if year >= 2023 else 0,
        columns=["户编号", "劳动技能", "务工时间（月）", "健康状况"],
    )
    members = people.group_by("户编号").agg(
        size=pl.len(),
        skilled=(labour == "技能劳动力").sum(),
        weak=labour.str.starts_with("弱").sum(),
        chronic=pl.col("健康状况").str.contains("慢性病").sum(),
        months=months.filter(months > 0).mean(),
    )
    line = MONITORING_LINES[year]
    sources = pl.col("工资性收入", "生产经营性收入", "低保金") / pl.col("家庭人口数") / line
    sheet = pl.read_csv(folder / "户信息.csv")
    incomes = sheet.select("户编号", "年度", (pl.col("人均纯收入") / line).alias("income"), sources)
    return incomes.join(members, "户编号")


def test_this_years_record_says_more_about_next_years_income_than_income_alone(tmp_path):
    write_county(tmp_path, 12_000, 5, medical_list=False)
    sheets = pl.concat(year_of_households(tmp_path / str(year), year) for year in MONITORING_LINES)
    later = sheets.select("户编号", pl.col("年度") - 1, falls=pl.col("income") < 1)
    pairs = sheets.filter(pl.col("income") >= 1).join(later, ["户编号", "年度"]).sort(pl.nth(0, 1))
    inputs = pairs.drop("户编号", "年度", "falls").to_numpy()
    earlier, falls = (pairs["年度"] < 2024).to_numpy(), pairs["falls"].to_numpy()
    model = HistGradientBoostingClassifier(max_depth=3, learning_rate=0.05, early_stopping=False)
    model.fit(inputs[earlier], falls[earlier])
    by_model, by_income = (
        roc_auc_score(falls[~earlier], risk)
        for risk in (model.decision_function(inputs[~earlier]), -inputs[~earlier, 0])
    )
    assert 0.95 > by_model > by_income + 0.01 > 0.6


def test_the_map_has_every_village(demo):
    features = json.loads((demo.root / "map.geojson").read_bytes())["features"]
    mapped = {tuple(feature["properties"].values()) for feature in features}
    assert mapped == set(demo.rows("select county, township, village from households"))


@pytest.mark.parametrize("households", [20, 2000, 107_637, 1_076_370])
def test_no_two_villages_share_a_full_name(households):
    places = Places.for_households(households, "zh")
    assert places.names().n_unique() == places.villages


def test_a_seed_gives_the_same_bytes_and_another_seed_does_not(tmp_path):
    def contents(name, seed):
        return [path.read_bytes() for path in write_county(tmp_path / name, 50, 3, seed).files]

    assert contents("a", 1) == contents("b", 1) != contents("c", 2)


def test_a_workbook_holds_what_the_csv_does(tmp_path):
    text, book = (
        write_county(tmp_path / kind, 30, 1, file_format=kind).files[0] for kind in ("csv", "xlsx")
    )
    columns = ["户编号", "证件号码", "人均纯收入（元）"]
    sheet = fastexcel.read_excel(book).load_sheet(0, header_row=2).to_polars()[columns]
    as_text = dict.fromkeys(columns[:2], pl.String)
    assert sheet.equals(pl.read_csv(text, skip_rows=2, schema_overrides=as_text)[columns])


def test_a_county_written_in_blocks_has_the_households_asked_for_once_each(tmp_path, monkeypatch):
    monkeypatch.setattr(simulation, "TOWNSHIPS_PER_BLOCK", 4)
    files = write_county(tmp_path, 1001, 6, layout="household").files
    first = pl.concat(pl.read_csv(path) for path in files if path.parent.name == "2020")
    assert (len(np.unique(first["户编号"])), len(first), first["乡"].n_unique()) == (1001, 1001, 6)


def test_the_demo_runs_again_in_its_own_folder_but_never_over_a_users_files(county, tmp_path):
    folder = tmp_path / "demo"
    outcome = county.cli("demo", folder, "--households", 20, "--language", "zh")
    assert outcome.status == 0
    assert str(folder / "out" / "index.html") in outcome.out
    assert "模拟数据" in (folder / "out" / "quality.html").read_text(encoding="utf-8")

    mine = folder / "inbox" / "mine.txt"
    mine.write_text("real rows")
    assert county.cli("demo", folder).status == county.cli("demo", tmp_path).status == 2
    assert mine.exists()

    mine.unlink()
    demo = County(folder)
    make_demo(demo.workspace, 20)
    assert not demo.workspace.published.exists()
    assert 'language = "en"' in demo.workspace.settings_file.read_text()
