"""Follows households through their members: splits, new numbers, departures, double entries."""

from povwatch.intake.rows import open_rows
from povwatch.run import Run
from povwatch.staging.evaluation import KEY
from povwatch.staging.parsing import bracketed
from povwatch.staging.scopes import own_fields


def knows_people(run: Run) -> bool:
    return bool(run.settings.identity.person) or "person_id" in run.settings.fields


def shared_facts(run: Run) -> list[str]:
    """The household fields that a person list repeats on each member's row."""
    fields = run.settings.fields
    if all(field.level == "household" for field in fields.values()):
        return []
    return [name for name in own_fields(run.settings, "household", private=True) if name not in KEY]


def follow_households(run: Run) -> None:
    db, identity = run.db, run.settings.identity
    open_rows(run)
    if facts := shared_facts(run):
        db.set(facts=facts)
        db.view("checks/disagreements")
        db.execute("insert into identity_faults by name from disagreements")
    if knows_people(run):
        stated = identity.stated if identity.person else None
        db.execute(
            "create temp view member_identities as select household_id, year, person_id,"
            f" {bracketed(identity.person or 'null')} as person,"
            f" {bracketed(stated or 'false')} as stated from person_rows"
        )
        db.temp("checks/person_keys")
        db.temp("checks/repeated_keys")
        db.fill("checks/identity_faults")
        db.fill("checks/household_links")
    db.fill("checks/departures")
