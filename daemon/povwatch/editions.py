"""Lets a stage keep its rows for the years before the first one whose inputs changed."""

from collections.abc import Iterable

from povwatch.digests import digest
from povwatch.run import Run
from povwatch.schema import create_relation
from povwatch.stage import Stage, all_stages, sources_of

CHANGED_YEARS = "year >= getvariable('since')"


def drop_changed_years(
    run: Run, stage: Stage, relations: Iterable[str], settings: object, inputs: str | None = None
) -> None:
    """Sets the SQL variable `since` to that year, and empties the relations from it on.

    A year's edition digests the settings, its editions in the stages that this one reads from,
    and its rows in the SQL file `inputs`, which selects a year and a hash. A relation that has
    no year stands for as long as any year does.
    """
    db = run.db
    sources = [source.name for source in sources_of(stage, all_stages())]
    db.set(stage=stage.name, sources=sources, settings=digest(settings))
    if inputs:
        db.view(inputs)
    else:
        db.run("pipeline/no_year_inputs")
    db.temp("pipeline/editions_now")
    [change] = db.rows("pipeline/first_change")
    db.set(since=change["since"])
    with db.transaction():
        db.run("pipeline/record_editions")
        for relation in relations:
            if not change["keeps_any"]:
                # New settings may call for other columns.
                create_relation(db, relation)
            elif "year" in db.connection.table(relation).columns:
                db.execute(f"delete from {relation} where {CHANGED_YEARS}")
