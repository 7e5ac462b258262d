"""Lets a stage redo only the years and townships whose inputs changed.

A household stands where it is now in every year, so each township holds whole histories.
"""

from collections.abc import Iterable

from povwatch.database import Database
from povwatch.digests import digest
from povwatch.run import Run
from povwatch.schema import create_relation
from povwatch.stage import Stage, all_stages, sources_of

EDITIONS = ("year_editions", "township_editions")
CHANGED_YEARS = "is_changed(year)"
DUE_HOUSEHOLDS = "household_id in (select household_id from due_households)"
DUE_ROWS = f"{CHANGED_YEARS} and {DUE_HOUSEHOLDS}"

_PLACE = "hash(county, township)"
_NOT_STANDING = {
    "township": f"{_PLACE} not in (select {_PLACE} from standing_townships)",
    "household_id": "household_id not in (select household_id from standing_households)",
}


def find_changes(run: Run, stage: Stage, settings: object, inputs: str | None = None) -> None:
    """Compares editions with the last run's, and makes what `pipeline/due` describes.

    An edition digests the settings, the editions of the stages that this one reads from, and the
    rows of the SQL file `inputs`, which has the columns of `pipeline/no_inputs`.
    """
    db = run.db
    sources = [source.name for source in sources_of(stage, all_stages())]
    db.set(stage=stage.name, sources=sources, settings=digest(settings))
    db.run("pipeline/no_inputs")
    if inputs:
        db.fill(inputs)
    db.temp("pipeline/years_now")
    db.temp("pipeline/townships_compared")
    [change] = db.rows("pipeline/changed_years")
    db.set(**change)
    db.run("pipeline/due")
    with db.transaction():
        db.run("pipeline/record_editions")


def make_all_due(db: Database) -> None:
    """For work that needs every township, such as a fit."""
    db.run("pipeline/all_due")


def drop_changed(db: Database, by_year: Iterable[str] = (), by_row: Iterable[str] = ()) -> None:
    """Empties the changed years: of `by_year` everywhere, and of `by_row` in the due townships.

    A relation that has no year stands for as long as anything does.
    """
    keeps_any = db.value("select getvariable('keeps_any')")
    with db.transaction():
        for relation in (*by_year, *by_row):
            columns = db.connection.table(relation).columns
            if not keeps_any:
                # New settings may call for other columns.
                create_relation(db, relation)
            elif relation in by_row:
                due = next(sql for key, sql in _NOT_STANDING.items() if key in columns)
                db.execute(f"delete from {relation} where {CHANGED_YEARS} and {due}")
            elif "year" in columns:
                db.execute(f"delete from {relation} where {CHANGED_YEARS}")


def drop_due_households(db: Database, relation: str) -> None:
    """Removes their rows of every year, and those of households that are gone."""
    db.execute(f"delete from {relation} where {_NOT_STANDING['household_id']}")
