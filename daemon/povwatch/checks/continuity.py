"""Follows households through their members: splits, new numbers, departures, double entries."""

from povwatch.intake.rows import open_rows
from povwatch.run import Run
from povwatch.staging.parsing import bracketed


def knows_people(run: Run) -> bool:
    return bool(run.settings.identity.person) or "person_id" in run.settings.fields


def follow_households(run: Run) -> None:
    db, identity = run.db, run.settings.identity
    if knows_people(run):
        open_rows(run)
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
