import pytest

from povwatch.intake.cells.text import Fault
from povwatch.intake.draft import draft_settings
from povwatch.messages import catalogue
from povwatch.settings.loading import parse_settings
from povwatch.staging.expressions import validate_expressions
from tests.intake.desk import read, xlsx

SETTINGS = """
[fields]
income = {}
hours = { type = "number" }
[lines]
poverty = 120
[deprivations]
low_income = { when = "income < poverty_line", weight = 3, dimension = "economy" }
few_hours = { when = "hours < 30", weight = 1, dimension = "work" }
"""
EDGES = "household_id,income,hours\nA1,,40\nA2,0,40\nA3,-500,40\nA4,120,40\n"


def test_check_prints_the_weights_shares_and_names_a_bad_key(county):
    county.configure(SETTINGS)
    outcome = county.cli("check")
    assert outcome.status == 0 and "75.0%     3/4    low_income" in outcome.out
    county.configure(SETTINGS.replace("hours < 30", "hour < 30"))
    outcome = county.cli("check")
    assert outcome.status == 2 and "deprivations.few_hours.when" in outcome.err


def test_check_says_what_a_file_would_give_and_changes_nothing(county):
    county.configure('language = "zh"\n' + SETTINGS)
    good, undated = county.drop("2023/a.csv", EDGES), county.drop("a.csv", EDGES)
    before = sorted(county.root.rglob("*"))
    assert "2023 年：4 户" in county.cli("check", good).out
    refused = county.cli("check", undated)
    assert refused.status == 1 and "inbox/2023/" in refused.err
    assert county.cli("check", "absent.csv").status == 2
    assert sorted(county.root.rglob("*")) == before


def test_a_run_publishes_the_files_and_withdraw_takes_one_out_of_the_results(county):
    county.configure(SETTINGS)
    county.drop("2023/a.csv", EDGES)
    county.drop("2023/b.csv", "household_id,income\nB1,5\n")
    county.drop("2023/c.csv", "")
    assert county.cli("run").status == 1
    assert county.cli("withdraw", "b.csv").status == 0
    assert county.cli("withdraw", "b.csv").status == 2
    assert county.rows("select file_name, status, households from extracts") == [
        ("a.csv", "in_force", 4),
        ("b.csv", "withdrawn", 1),
        ("c.csv", "rejected", None),
    ]
    # Blank, 0, -500 and exactly the line.
    deprived = "select deprived from deprivations where indicator = 'low_income'"
    assert county.rows(f"{deprived} order by household_id") == [(None,), (True,), (True,), (False,)]


@pytest.mark.parametrize(("panel", "rows"), [("de_health", 27326), ("pk_graduation", 2562)])
def test_drafted_settings_read_a_real_panel_whole(reference, panel, rows):
    path = reference / panel / "panel.csv"
    text = draft_settings(path, "en")
    validate_expressions(settings := parse_settings(text))
    fixed = [
        settings.fields[name].headers for name in ("household_id", "year", "township", "income")
    ]
    assert fixed == [["unit_id"], ["wave"], ["area"], ["welfare"]]
    counts = read(path.read_bytes(), settings=text).counts()
    assert (counts["households"], counts["cells_not_understood"]) == (rows, 0)


def test_a_draft_finds_the_members_columns_and_leaves_personal_ones_out(tmp_path):
    header = ["户编号", "姓名", "卡", "人均纯收入（元）", "年龄", "是否 危房", "order", "1st"]
    rows = [
        [f"H{n // 2}", f"Sample {n}", f"62220000111122{n:02}", n // 2, n, "是否"[n // 2 % 2], n, n]
        for n in range(20)
    ]
    (path := tmp_path / "a.xlsx").write_bytes(xlsx([["2023年名单"], header, *rows]))
    validate_expressions(settings := parse_settings(text := draft_settings(path, "zh")))
    assert {name: (field.type, field.level) for name, field in settings.fields.items()} == {
        "household_id": ("text", "household"),
        "income": ("number", "household"),
        "年龄": ("number", "person"),
        "是否_危房": ("flag", "household"),
        "order_value": ("number", "person"),
        "column_1st": ("number", "person"),
    }
    assert read(path.read_bytes(), "a.xlsx", text).totals.rows() == [(2023, 10, 20)]


def test_a_draft_finds_waves_by_their_values_and_keeps_codes_from_the_models(tmp_path):
    rows = [
        f"{year};{n};{1950 + n};{1 + n % 3},5;{9800000000 + n};48,{n};{30 + n}"
        for year in (2021, 2023)
        for n in range(20)
    ]
    text = "\n".join(["Jahr;Haushalt;Geboren;weight;Rufnummer;lat;Stunden", *rows])
    (path := tmp_path / "a.csv").write_text(text)
    fields = parse_settings(draft_settings(path, "en")).fields
    assert {name: (field.headers, field.level) for name, field in fields.items()} == {
        "year": (["Jahr"], "household"),
        "household_id": (["Haushalt"], "household"),
        "weight": (["weight"], "household"),
        "geboren": (["Geboren"], "household"),
        "stunden": (["Stunden"], "household"),
    }


def test_every_fault_has_a_message():
    assert {fault.value for fault in Fault} == set(catalogue("intake")["fault"])
