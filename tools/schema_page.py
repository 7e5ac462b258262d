"""Writes `docs/schema.md` from the comments of the published relations."""

from pathlib import Path

from povwatch.database import Database, Row
from povwatch.editions import EDITIONS
from povwatch.schema import COMMON_COLUMNS, create_relation
from povwatch.stage import all_stages

PAGE = Path(__file__).parents[1] / "docs" / "schema.md"
_AREA = ["level", "county", "township", "village"]
_OPENING = """\
<!-- Generated from sql/schema/ by `make docs`. -->
# The published database

`povwatch.duckdb` opens in DuckDB 1.4 or later, or through `povwatch query`. Each run replaces it
whole, so keeping it open blocks nothing; reopen it to see the new results. Rates are fractions.
Every relation and column carries its description as a `COMMENT`. The [cookbook](cookbook.md) has
worked questions.
"""


def schema_page() -> str:
    by_stage = {stage.name: stage.writes for stage in all_stages() if stage.writes}
    by_stage["pipeline"] = ("runs", "stages", *EDITIONS)
    with Database() as db:
        for name in (name for names in by_stage.values() for name in names):
            create_relation(db, name)
        relations = {row["name"]: row for row in db.rows("pipeline/described_relations")}
    # Stages may run in any order that their inputs allow, and the page must not follow that.
    stages = sorted(by_stage.items())
    parts = [_OPENING, "| Stage | Publishes |\n| --- | --- |"]
    for stage, names in stages:
        parts[-1] += f"\n| {stage} | {', '.join(f'[`{name}`](#{name})' for name in names)} |"
    parts.append("## Common columns\n\n`AREA` stands for `level, county, township, village`.")
    parts.append("| Column | Meaning |\n| --- | --- |")
    parts[-1] += "".join(f"\n| `{name}` | {text} |" for name, text in COMMON_COLUMNS.items())
    for stage, names in stages:
        parts += [f"## Stage {stage}", *(_section(relations[name]) for name in names)]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def _section(relation: Row) -> str:
    name, columns = relation["name"], relation["columns"]
    if relation["kind"] == "macro":
        call = f"{name}({', '.join(relation['parameters'])})"
        return f"### {name}\n\nMacro `{call}`. {relation['comment']}"
    common = [
        each["name"] for each in columns if each["comment"] == COMMON_COLUMNS.get(each["name"])
    ]
    keys = ", ".join(common).replace(", ".join(_AREA), "AREA")
    text = f"### {name}\n\n{relation['kind'].capitalize()}. {relation['comment']}"
    text += f" Common columns: `{keys}`." * bool(keys)
    if own := [each for each in columns if each["name"] not in common]:
        text += "\n\n| Column | Type | Meaning |\n| --- | --- | --- |"
        for each in own:
            meaning = (each["comment"] or "").replace("|", "\\|")
            text += f"\n| `{each['name']}` | {each['type'].lower()} | {meaning} |"
    return text


if __name__ == "__main__":
    PAGE.write_text(schema_page(), encoding="utf-8", newline="\n")
