"""Decides what is to be mailed, and keeps that in the store until it has gone."""

from datetime import UTC, datetime

from povwatch.database import Row
from povwatch.digests import digest
from povwatch.leads.ledger import mark_reported
from povwatch.run import Problem, Run
from povwatch.settings.mail import MailSettings
from povwatch.stage import all_stages

Area = tuple[str | None, str | None]

# These problems' wording shifts while they stand, which is no reason to tell again.
_KNOWN_BY_SUBJECT = {"mail_stuck", "mail_failed", "low_disk", "conflict"}


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def area_of(row: Row) -> Area:
    return row["county"], row["township"]


def open_routes(run: Run, mail: MailSettings) -> dict[Area, Row]:
    """Each township's report and recipients; none while there is no finished report."""
    if not run.db.rows("mail/finished_reports"):
        return {}
    entries = [{"entry": entry, "recipients": to} for entry, to in mail.townships.items()]
    run.db.set(entries=entries)
    run.db.temp("mail/routes")
    run.db.view("mail/addressees")
    return {area_of(route): route for route in run.db.query("from routes order by full_name")}


def queue_reports(run: Run, mail: MailSettings) -> None:
    failed = _an_input_failed(run)
    general = [cause for cause, holds in [("setting", mail.hold), ("failure", failed)] if holds]
    with run.db.transaction():
        run.db.run("mail/supersede")
        run.db.run(
            "mail/queue_reports",
            today=run.today,
            now=utc_now(),
            remind_every_days=mail.remind_every_days,
        )
        run.db.run("mail/hold", general=general)


def report_by_folder(run: Run, routes: dict[Area, Row]) -> None:
    """A township that is to get no mail works from its folder, so its leads count as given."""
    for area, route in routes.items():
        if route["entry"] is not None and not route["recipients"] and route["new_leads"]:
            mark_reported(run, area)


def _an_input_failed(run: Run) -> bool:
    """After a failure anywhere behind the reports, a list may lack households and look whole."""
    failed = {row["stage"] for row in run.db.query("from stages") if row["status"] == "failed"}
    needed = {"township_reports"}
    for stage in reversed(all_stages()):
        if needed & set(stage.writes):
            if stage.name in failed:
                return True
            needed |= set(stage.reads)
    return False


def queue_notice(run: Run, mail: MailSettings, problems: list[Problem]) -> None:
    """Tells each operator what is new to them. A problem that ends and returns is new again."""
    told = {row["problem"] for row in run.db.query("from store.told_problems")}
    standing: set[str] = set()
    with run.db.transaction():
        for operator in mail.operator:
            keyed = {_identity(problem, operator): problem.message for problem in problems}
            standing |= keyed.keys()
            if news := [message for key, message in keyed.items() if key not in told]:
                run.db.run(
                    "mail/queue_notice",
                    recipient=operator,
                    problems=news,
                    today=run.today,
                    now=utc_now(),
                )
        if standing != told:
            run.db.execute("delete from store.told_problems")
            run.db.execute("insert into store.told_problems select unnest(?)", [sorted(standing)])
        run.db.run("mail/retire_notices", operators=mail.operator)


def _identity(problem: Problem, operator: str) -> str:
    wording = None if problem.kind in _KNOWN_BY_SUBJECT else problem.message
    return digest(operator, problem.kind, problem.subject, wording)
