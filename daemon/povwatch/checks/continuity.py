"""Follows households through their members: splits, new numbers, departures, double entries."""

from povwatch.intake.rows import open_rows
from povwatch.run import Run
from povwatch.staging.evaluation import KEY, columns_of, listed
from povwatch.staging.parsing import bracketed
from povwatch.staging.scopes import named, own_fields


def knows_people(run: Run) -> bool:
    return bool(run.settings.identity.person) or "person_id" in run.settings.fields


def shared_facts(run: Run) -> list[str]:
    """The household fields that a person list repeats on each member's row."""
    fields = run.settings.fields
    if all(field.level == "household" for field in fields.values()):
        return []
    return [name for name in own_fields(run.settings, "household", private=True) if name not in KEY]


def follow_households(run: Run) -> None:
    db = run.db
    open_rows(run)
    if facts := shared_facts(run):
        db.set(facts=facts)
        db.view("checks/disagreements")
        db.execute("insert into identity_faults by name from disagreements")
    if knows_people(run):
        _identify_members(run)
        db.temp("checks/person_keys")
        db.temp("checks/repeated_keys")
        db.fill("checks/identity_faults")
        db.fill("checks/household_links")
    db.fill("checks/departures")


def _identify_members(run: Run) -> None:
    """Evaluates `[identity]` once for each distinct input, as most people recur every year."""
    db, identity = run.db, run.settings.identity
    person, stated = identity.person or "null", (identity.person and identity.stated) or "false"
    inputs = listed(named(db, [person, stated], columns_of(db, "person_rows"))) or "true"
    db.execute(
        "create temp view member_inputs as"
        f" select household_id, year, person_id, hash({inputs}) as inputs from person_rows;"
        f" create temp table identities as select hash({inputs}) as inputs,"
        f" {bracketed(person)} as person, {bracketed(stated)} as stated"
        f" from (select distinct {inputs} from person_rows)"
    )
