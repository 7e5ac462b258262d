import csv
import io
import json
import zipfile

import fastexcel
import polars as pl
import pytest
from rich.cells import cell_len

from tests.county import County

AWKWARD = """
from (values
    ('东山乡', -1.5, ['a']), ('=1+1', null, []), ('@x', 'nan'::double, null), ('-5', 2, null)
) as awkward (name, amount, list)
"""


@pytest.fixture
def analyst(surveys, capsys, monkeypatch):
    root = surveys["census"].root
    monkeypatch.setenv("POVWATCH_WORKSPACE", str(root))
    return County(root, capsys)


def test_a_table_lines_up_chinese_text(analyst):
    outcome = analyst.cli(
        "query", "from (values ('东山乡', 1), ('North', 22), (e'a\\nb', 3)) t(n, x)"
    )
    lines = outcome.out.splitlines()
    assert (outcome.status, len(lines)) == (0, 5)
    assert len({cell_len(line) for line in lines}) == 1


def test_json_is_valid_and_exact(analyst):
    rows = json.loads(analyst.cli("query", AWKWARD, "--format", "json").out)
    assert rows[0] == {"name": "东山乡", "amount": -1.5, "list": ["a"]}
    assert (rows[1]["name"], rows[2]["amount"]) == ("=1+1", None)
    assert json.loads(analyst.cli("query", "from scores limit 0", "--format", "json").out) == []


def test_columns_of_one_name_and_zoned_times_all_come_through(analyst):
    outcome = analyst.cli("query", "select 1 as a, 2 as a, now(), 0.5", "--format", "json")
    (row,) = json.loads(outcome.out)
    assert len(row) == 4


def test_csv_text_never_starts_a_formula_and_numbers_stay_numbers(analyst, tmp_path):
    printed = analyst.cli("query", AWKWARD, "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["name"] for row in rows] == ["东山乡", "'=1+1", "'@x", "-5"]
    assert rows[0]["amount"] == "-1.5"
    analyst.cli("query", AWKWARD, "--output", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == printed.encode("utf-8-sig")


def test_a_workbook_holds_text_as_text(analyst, tmp_path):
    path = tmp_path / "out.xlsx"
    assert analyst.cli("query", AWKWARD, "--output", path).status == 0
    assert b"<f>" not in zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")
    sheet = fastexcel.read_excel(path).load_sheet(0).to_polars()
    assert sheet["name"].to_list() == ["东山乡", "=1+1", "@x", "-5"]
    assert sheet["amount"].to_list() == [-1.5, None, None, 2]


def test_parquet_holds_the_relation_exactly(analyst, tmp_path):
    analyst.cli("query", "from poverty_measures", "--output", tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet").rows() == analyst.rows("from poverty_measures")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("select nothing from scores", "Binder Error"),
        ("selec 1", "Parser Error"),
        ("select household_id::int from scores", "Conversion Error"),
        ("delete from households", "read-only"),
        ("copy scores to '{tmp}/leak.csv'", "Permission Error"),
        ("attach '{root}/state/store.duckdb' as store", "Permission Error"),
        ("set enable_external_access = true", "Invalid Input Error"),
        ("", "not a query"),
    ],
)
def test_a_bad_or_writing_query_gets_duckdbs_message_and_status_two(
    analyst, tmp_path, query, words
):
    outcome = analyst.cli("query", query.format(tmp=tmp_path, root=analyst.root))
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["out.doc", "absent/out.csv"])
def test_a_file_that_cannot_be_saved_is_named(analyst, tmp_path, name):
    outcome = analyst.cli("query", "select 1", "--output", tmp_path / name)
    assert outcome.status == 2
    assert str(tmp_path / name) in outcome.err


def test_a_failed_query_leaves_the_earlier_file_whole(analyst, tmp_path):
    path = tmp_path / "out.csv"
    analyst.cli("query", "select 1 as one", "--output", path)
    assert (
        analyst.cli("query", "select household_id::int from scores", "--output", path).status == 2
    )
    assert path.read_text() == "one\n1\n"
