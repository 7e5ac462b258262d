"""Runs the SQL that raises, ranks and words the leads."""

import polars as pl

from povwatch.digests import digest
from povwatch.editions import drop_due_households, find_changes, make_all_due
from povwatch.errors import Skipped
from povwatch.intake.rows import open_visit_rows
from povwatch.leads.lists import match_lists
from povwatch.leads.stage import LEADS
from povwatch.messages import catalogue
from povwatch.run import Run
from povwatch.store import recall, remember

# In the order in which a lead names them, with each one's share of the visit budget.
SOURCES = {
    "check": None,
    "list": None,
    "forecast": 0.5,
    "worsened": 0.25,
    "distance": 0.125,
    "looks_unstable": 0.125,
}


def raise_leads(run: Run) -> None:
    db = run.db
    if not db.value("select count(*) from waves"):
        raise Skipped("leads.nobody")
    # Without its rows, every open lead would lapse.
    if db.value("select status from stages where stage = 'standing'") == "failed":
        raise Skipped("leads.no_standing")
    _lay_out_settings(run)
    _report_crossed_lines(run)
    match_lists(run)
    _read_visits(run)
    _find_due_townships(run)
    for step in ("signals", "shortfalls", "candidates", "decided", "facts", "current_leads"):
        db.temp(f"leads/{step}")
    with db.transaction():
        db.run("leads/record")
    db.fill("leads/leads")
    drop_due_households(db, "lead_decisions")
    db.fill("leads/lead_decisions")


def _find_due_townships(run: Run) -> None:
    """All of them once an earlier stage has run, since a model's refit shows in no edition."""
    db = run.db
    find_changes(run, LEADS, settings=None, inputs="leads/stage_inputs")
    basis = digest(run.settings, db.rows("leads/source_stages"))
    if recall(db, "leads_basis") != basis:
        make_all_due(db)
        remember(db, "leads_basis", basis)


def _lay_out_settings(run: Run) -> None:
    db, settings = run.db, run.settings
    db.set(today=run.today, **dict(settings.leads))
    words = {key: run.say.template(f"leads.words.{key}") for key in catalogue("leads")["words"]}
    measures = {cause: [run.say(f"catalogue.{cause}")] for cause in catalogue("catalogue")}
    for cause, labels in settings.catalogue.items():
        measures[cause] = [label.text(settings.language) for label in labels]
    for name, entries in (("words", words), ("catalogue", measures)):
        db.execute(f"set variable {name} = map(?, ?)", [list(entries), list(entries.values())])
    db.run("leads/macros")
    sources = {"source": list(SOURCES), "share": list(SOURCES.values())}
    db.register("lead_sources", pl.DataFrame(sources).with_row_index("source_order"))
    db.register("topics", _topics(run))


def _topics(run: Run) -> pl.DataFrame:
    """How a reason names each feature and deprivation, and the cause that it stands for."""
    settings = run.settings
    types = {row["column_name"]: row["column_type"] for row in run.db.query("describe households")}
    causes = [("feature", name, entry.cause) for name, entry in settings.features.items()]
    causes += [("deprivation", name, entry.cause) for name, entry in settings.deprivations.items()]
    rows = [
        (*topic, settings.label(topic[1]), types.get(topic[1]) == "BOOLEAN") for topic in causes
    ]
    schema = {"kind": str, "name": str, "cause": str, "label": str, "is_flag": bool}
    return pl.DataFrame(rows, schema, orient="row")


def _report_crossed_lines(run: Run) -> None:
    """A monitoring line that has lost a digit would quietly take the poorest off the lists."""
    for lines in run.db.rows("leads/crossed_lines"):
        message = run.say("leads.crossed_lines", **lines)
        run.problem("lines", str(lines["year"]), message, needs_person=False)


def _read_visits(run: Run) -> None:
    if run.settings.identity.numbered_within:
        run.db.run("leads/follow_numbering")
    open_visit_rows(run)
    run.db.temp("leads/visits")
    run.db.temp("leads/closed_leads")
    run.db.temp("leads/dismissals")
    if count := run.db.value("select count(*) from visits anti join store.leads using (lead_id)"):
        message = run.say("leads.unknown_visits", count=count)
        run.problem("unknown_visits", "visits", message, needs_person=False)
