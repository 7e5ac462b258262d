"""Runs the settings' checks, and lists their findings together with the built-in ones."""

from collections import Counter

import polars as pl

from povwatch.checks.continuity import knows_people, shared_facts
from povwatch.checks.stage import CHECKS
from povwatch.database import Row, identifier, literal
from povwatch.editions import DUE_HOUSEHOLDS, find_changes
from povwatch.messages import catalogue
from povwatch.run import Run
from povwatch.settings.checks import PLACEHOLDER, CheckSettings
from povwatch.staging.expressions import per_household

_PLACE = ("county", "township", "village")
_BUILT_IN = {
    "conflicting_rows": "identity",
    "members_disagree": "identity",
    "person_twice": "identity",
    "bad_id_number": "identity",
    "split": "continuity",
    "renumbered": "continuity",
}


def run_checks(run: Run) -> None:
    db = run.db
    _keep_unchanged(run)
    unjudged = _evaluate(run)
    built_in = [name for name in _BUILT_IN if _applies(run, name)]
    wording = [{"check_id": name, **_wording(run, name)} for name in built_in]
    db.register("built_in_wording", pl.DataFrame(wording))
    headers = {name: field.headers[0] for name, field in run.settings.fields.items()}
    db.set(fields=list(headers), headers=list(headers.values()), comma=run.say("checks.comma"))
    db.fill("checks/findings")
    for wave in db.rows("checks/mixed_waves"):
        run.problem("mixed_households", str(wave["year"]), run.say("checks.mixed", **wave))

    described = [
        *(_describe(run, name, unjudged[name]) for name in run.settings.checks),
        *(_describe_built_in(run, name) for name in built_in),
    ]
    listing = pl.DataFrame(described, infer_schema_length=None)
    db.fill_from("checks", listing.with_row_index("position", offset=1))


def _keep_unchanged(run: Run) -> None:
    """Sets aside the findings that stand, as `standing_findings`, and leaves `findings` empty."""
    db = run.db
    find_changes(run, CHECKS, run.settings.checks)
    db.set(declared=list(run.settings.checks))
    db.temp("checks/settled_years")
    db.temp("checks/standing_findings")
    db.execute("truncate findings")


def _evaluate(run: Run) -> dict[str, int]:
    """Makes the view `declared_findings`, and counts those whom each check cannot judge."""
    db, checks = run.db, run.settings.checks
    quoted = dict.fromkeys(sql for check in checks.values() for sql in check.quoted().values())
    values = {sql: f"value {number}" for number, sql in enumerate(quoted)}
    conditions = {f"when {name}": check.when for name, check in checks.items()}
    expressions = conditions | {column: sql for sql, column in values.items()}
    unsettled = f"year not in (select year from settled_years) and {DUE_HOUSEHOLDS}"
    per_household(run, "check_results", expressions, keep=_PLACE, among=unsettled)

    db.set(unknown=run.say("checks.unknown"), flags=[run.say("checks.no"), run.say("checks.yes")])
    db.run("checks/shown")
    branches = [
        (literal(name), _message(run, name, check, values), identifier(f"when {name}"))
        for name, check in checks.items()
    ]
    selects = [
        f"select {name} as check_id, {message} as message, household_id, year, {', '.join(_PLACE)}"
        f" from check_results where {condition}"
        for name, message, condition in branches or [("''", "''", "false")]
    ]
    db.execute(f"create temp view declared_findings as {' union all '.join(selects)}")
    db.run("checks/forget_unjudged")
    if checks:
        db.fill("checks/unjudged")
    counts = db.query("select check_id, sum(households) as total from unjudged group by all")
    return Counter({row["check_id"]: row["total"] for row in counts})


def _message(run: Run, name: str, check: CheckSettings, values: dict[str, str]) -> str:
    """SQL for the message: its text, with each placeholder's value set in."""
    if not check.message:
        return literal(_label(run, name))
    parts = PLACEHOLDER.split(check.message.text(run.settings.language))
    terms = [
        f"shown({identifier(values[check.quoted()[part]])})" if position % 2 else literal(part)
        for position, part in enumerate(parts)
    ]
    return f"concat({', '.join(terms)})"


def _label(run: Run, name: str) -> str:
    label = run.settings.checks[name].label
    return label.text(run.settings.language) if label else name.replace("_", " ")


def _describe(run: Run, name: str, unjudged: int) -> Row:
    check = run.settings.checks[name]
    return {
        "check_id": name,
        "category": check.category,
        "lead": check.lead,
        "cause": check.cause,
        "label": _label(run, name),
        "instruction": check.instruction and check.instruction.text(run.settings.language),
        "unjudged": unjudged,
    }


def _applies(run: Run, name: str) -> bool:
    """A check of the same name in the settings takes a built-in one's place."""
    identity = run.settings.identity
    possible = {
        "conflicting_rows": True,
        "members_disagree": bool(shared_facts(run)),
        "bad_id_number": bool(identity.person and identity.stated),
    }
    return name not in run.settings.checks and possible.get(name, knows_people(run))


def _wording(run: Run, name: str) -> dict[str, str]:
    """A built-in check's message in each form, or its label where it has no such form."""
    written = catalogue("checks")[name]
    return {
        form: run.say.template(f"checks.{name}.{form if form in written else 'label'}")
        for form in ("message", "naming_other", "other_elsewhere")
    }


def _describe_built_in(run: Run, name: str) -> Row:
    return {
        "check_id": name,
        "category": _BUILT_IN[name],
        "lead": False,
        "label": run.say(f"checks.{name}.label"),
        "instruction": run.say(f"checks.{name}.instruction"),
    }
