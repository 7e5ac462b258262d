"""The file as an analyst meets it: documented, open to old clients, and never in a run's way."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from povwatch.database import open_published
from tests.county import County
from tests.measure.random_panel import RandomPanel
from tests.measure.running import run_measures
from tools.schema_page import schema_page

DOCS = Path(__file__).parents[2] / "docs"
RECIPES = dict(
    re.findall(r"^## (.*?)\n.*?```sql\n(.*?)```", (DOCS / "cookbook.md").read_text(), re.S | re.M)
)
CLIENT = """
import duckdb, json, sys
database = duckdb.connect(sys.argv[1], read_only=True)
answers = [database.execute(query).fetchall() for query in json.load(sys.stdin)]
print(json.dumps([duckdb.__version__, answers], default=str))
"""


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """After a whole run, so that every stage's relations are in it."""
    county, panel = County(tmp_path_factory.mktemp("published")), RandomPanel(4, weighted=True)
    county.configure(f"{panel.settings}\n[features]\nincome = {{}}\nd0 = {{}}")
    county.drop("all.csv", panel.rows)
    county.run()
    return county


def relations(county):
    with open_published(county.workspace) as db:
        return db.rows("pipeline/described_relations")


def test_every_published_relation_and_column_has_a_comment(published):
    described = relations(published)
    assert {"households", "scores", "poverty_at"} <= {each["name"] for each in described}
    assert [each["name"] for each in described if not each["comment"]] == []
    columns = [(each["name"], column) for each in described for column in each["columns"] or []]
    assert [(name, column["name"]) for name, column in columns if not column["comment"]] == []


def test_the_schema_page_is_current_and_lists_all_that_is_published(published):
    page = (DOCS / "schema.md").read_text(encoding="utf-8")
    assert page == schema_page(), "run: make docs"
    assert set(re.findall(r"^### (\w+)", page, re.M)) == {r["name"] for r in relations(published)}


@pytest.mark.parametrize("question", RECIPES)
def test_a_cookbook_query_has_an_answer_in_every_column(published, question):
    rows = published.rows(RECIPES[question])
    assert rows
    assert all(any(value is not None for value in column) for column in zip(*rows, strict=True))


def answers(county, queries, **environment):
    client = subprocess.run(
        [sys.executable, "-c", CLIENT, county.workspace.published],
        input=json.dumps(queries),
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert client.returncode == 0, client.stderr
    version, results = json.loads(client.stdout, parse_float=lambda text: round(float(text), 9))
    return version, [sorted(rows, key=str) for rows in results]


def test_duckdb_1_4_gives_the_same_answers_from_every_relation_and_macro(published):
    old = os.environ.get("POVWATCH_OLD_DUCKDB")
    if not old:
        pytest.skip("POVWATCH_OLD_DUCKDB does not name a folder that holds duckdb 1.4")
    queries = [f"from {each['name']}" for each in relations(published) if each["kind"] != "macro"]
    queries += ["from poverty_at(0.4)", "from poverty_with({d0: 2, d1: 1}, 1/3)", *RECIPES.values()]
    queries.append(
        "select table_name, column_name, comment from duckdb_columns() where not internal"
    )
    old_version, old_answers = answers(published, queries, PYTHONPATH=old)
    new_version, new_answers = answers(published, queries)
    assert (old_version[:4], new_version[:2]) == ("1.4.", "2.")
    for query, before, now in zip(queries, old_answers, new_answers, strict=True):
        assert before == now, query


@pytest.mark.parametrize("read_only", [True, False])
def test_an_analyst_who_keeps_the_file_open_never_blocks_a_run(county, read_only):
    county.configure("[fields]\nyear = {}")
    county.drop("first.csv", "household_id,year\na,2020")
    run_measures(county, until="staging")
    session = f"""
import duckdb, sys
database = duckdb.connect(sys.argv[1], read_only={read_only})
for _ in sys.stdin:
    print(len(database.execute("from households").fetchall()), flush=True)
"""
    command = [sys.executable, "-c", session, county.workspace.published]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, bufsize=1) as analyst:
        analyst.stdin.write("\n")
        assert analyst.stdout.readline() == "1\n"
        county.drop("second.csv", "household_id,year\na,2021")
        assert run_measures(county, until="staging").ok
        assert county.value("select count(*) from households") == 2
        assert analyst.communicate("\n")[0] == "1\n"
