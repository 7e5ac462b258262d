"""Creates the published relations, with their comments, from `sql/schema/`.

A file's leading comment describes the relation, and the comment behind a column describes
that column. Columns that mean the same everywhere are described here, once.
"""

import re
from itertools import takewhile

from povwatch.database import Database, identifier, literal
from povwatch.resources import sql_text

COMMON_COLUMNS = {
    "household_id": "The household's number, as text.",
    "year": "The wave.",
    "level": "The area's level: all, county, township or village.",
    "county": "The county's current name; NULL above that level, or if the data has none.",
    "township": "The township's current name; NULL above that level, or if the data has none.",
    "village": "The village's name; NULL above that level, or if the data has none.",
    "indicator": "The deprivation's name in the settings.",
    "feature": "The feature's name in the settings.",
    "dimension": "The dimension's name in the settings.",
}
_STATEMENT = re.compile(r"^create or replace (table|view|macro) ", re.MULTILINE)
_COLUMN = re.compile(r'^    "?(\w+)"?(?:[^\n]*?-- (.+))?', re.MULTILINE)


def create_relation(db: Database, name: str) -> None:
    """Creates a published table (empty), view or macro, replacing any of that name."""
    text = sql_text(f"schema/{name}")
    statement = _STATEMENT.search(text)
    assert statement, f"schema/{name}.sql must create or replace a table, view or macro"
    kind = statement[1]
    lines = takewhile(lambda line: line.startswith("--"), text.splitlines())
    description = " ".join(line.removeprefix("--").strip() for line in lines)
    db.execute(text)
    if kind == "macro":
        kind = "macro table" if re.search(r"\bas table\b", text) else "macro"
    else:
        column_list = re.split(r"^\)", text[statement.end() :], flags=re.MULTILINE)[0]
        described = {match[1]: match[2] for match in _COLUMN.finditer(column_list) if match[2]}
        for column in db.connection.sql(f"from {name}").columns:
            if comment := described.get(column) or COMMON_COLUMNS.get(column):
                comment_on_column(db, name, column, comment)
    db.execute(f"comment on {kind} {name} is {literal(description)}")


def comment_on_column(db: Database, relation: str, column: str, comment: str) -> None:
    db.execute(f"comment on column {relation}.{identifier(column)} is {literal(comment)}")
