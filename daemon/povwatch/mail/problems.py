"""What the officer should hear about mail."""

from collections import Counter
from collections.abc import Iterator

from povwatch.database import Row
from povwatch.mail.outbox import Area, area_of
from povwatch.messages import Translator
from povwatch.run import Problem, Run
from povwatch.settings.mail import MailSettings

STUCK_ATTEMPTS = 10
"""About two hours of back-off. A shorter delay is worth no mail to the operator."""


def route_problems(run: Run, mail: MailSettings, routes: dict[Area, Row]) -> Iterator[Problem]:
    for route in routes.values():
        if route["entry"] is None:
            key = "shared_name" if route["short_name"] in mail.townships else "no_recipient"
            message = run.say(f"mail.problem.{key}", **route)
            yield Problem("no_recipient", route["name"], message, needs_person=False)
    known = {route[name] for route in routes.values() for name in ("short_name", "full_name")}
    for entry in sorted(mail.townships.keys() - known) if routes else []:
        message = run.say("mail.problem.unknown_township", entry=entry)
        yield Problem("unknown_township", entry, message, needs_person=False)


def outbox_problems(run: Run, unsent: list[Row], routes: dict[Area, Row]) -> Iterator[Problem]:
    say = run.say
    held = {area_of(row): row for row in unsent if row["status"] == "held"}
    for area in (area for area in held if area in routes):
        name, row = routes[area]["name"], held[area]
        message = say("mail.problem.held", name=name, why=" ".join(_reasons_to_hold(run, row)))
        yield Problem("mail_held", f"{name} #{row['mail_id']}", message)

    waiting: Counter[str] = Counter()
    for row in (row for row in unsent if row["cause"] and row["status"] != "held"):
        why = explain(say, row["cause"], row["detail"])
        is_stuck = row["cause"] in ("deferred", "lost", "attachment") and (
            row["attempts"] >= STUCK_ATTEMPTS
        )
        if row["status"] == "failed" or is_stuck:
            kind = "mail_stuck" if is_stuck else "mail_failed"
            place = "/".join(filter(None, area_of(row))) or "-"
            what = say(f"mail.kind.{row['kind']}", place=place)
            message = say(f"mail.problem.{kind}", what=what, recipient=row["recipient"], why=why)
            yield Problem(kind, _subject(row, place), message)
        else:
            waiting[why] += 1
    for why, count in waiting.items():
        yield Problem("mail_waiting", "", say("mail.problem.waiting", count=count, why=why))


def explain(say: Translator, cause: str, detail: str) -> str:
    return say(f"mail.cause.{cause}", detail=detail)


def _subject(row: Row, place: str) -> str:
    # A notice's number is left out, or each failed notice would call for another.
    if row["kind"] == "notice":
        return str(row["recipient"])
    return f"{place} {row['recipient']} #{row['mail_id']}"


def _reasons_to_hold(run: Run, row: Row) -> Iterator[str]:
    for cause in sorted({cause.partition(":")[0] for cause in row["held_for"]}):
        yield run.say(f"mail.held.{cause}", year=row["year"])
        if cause == "jump":
            where = {key: row[key] for key in ("county", "township", "year")}
            yield from (jump["message"] for jump in run.db.rows("mail/jump_messages", **where))
