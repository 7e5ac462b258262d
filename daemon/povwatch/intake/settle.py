"""Decides which rows are in force for the households that some sheets touch.

The decision depends only on the stored rows, so taking a file and withdrawing one are the
same work. It goes year by year, which bounds memory.
"""

from collections.abc import Sequence

from povwatch.database import Database, identifier
from povwatch.intake.columns import KEY, declared_columns, household_columns
from povwatch.intake.kinds import extract_kind, is_member_field
from povwatch.settings import Settings


def touch(db: Database, sheets: Sequence[int]) -> None:
    """Notes the households that these sheets bear on, while their rows are still stored."""
    db.set(sheets=[0, *sheets])
    db.temp("intake/touched_years")
    db.temp("intake/touched")


def settle(db: Database, settings: Settings) -> None:
    years = db.query("select year, whole as whole_year from touched_years order by year")
    if years:
        _describe_fields(db, settings)
    for year in years:
        db.set(**year)
        db.run("intake/reset")
        db.temp("intake/replaced_townships")
        db.temp("intake/contested")
        if db.value("select count(*) from contested"):
            _resolve(db)
        db.temp("intake/versions")
        db.temp("intake/corrected_facts")
        db.run("intake/roll_up")


def _resolve(db: Database) -> None:
    for relation in ("contested_rows", "offered", "unreplaced", "clashes", "chosen"):
        db.temp(f"intake/{relation}")
    if db.value("select bool_or(merges) from chosen"):
        sheets = db.rows("intake/merging_sheets")
        fields = db.value("select getvariable('fields')")
        db.set(
            sheets_with=[
                [0, *(sheet["sheet_id"] for sheet in sheets if name in sheet["fields"])]
                for name in fields
            ]
        )
        db.run("intake/merge")
    db.run("intake/decide")


def _describe_fields(db: Database, settings: Settings) -> None:
    kind = extract_kind(settings)
    names = [
        name
        for name, field in kind.fields.items()
        if field.private and field.type == "text" and is_member_field(name, field)
        if name != "person_id"
    ]
    db.set(
        year=0,
        whole_year=False,
        fields=[name for name in declared_columns(kind) if name not in KEY],
        facts=[name for name in household_columns(kind) if name not in KEY],
        naming_fields=["person_id", *names],
    )
    db.run("intake/is_touched")
    db.view("intake/touched_rows")
    db.execute("create or replace temp table contested (household_id varchar)")
    db.execute(
        "create or replace temp view identified_rows as select *,"
        f" hash(try(({settings.identity.person or 'null'}\n))::varchar) as _identity,"
        f" {identifier(names[0]) if names else 'null'}::varchar as _name"
        " from touched_rows semi join contested using (household_id)"
    )
