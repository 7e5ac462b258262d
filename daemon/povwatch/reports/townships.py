"""Writes each township's folder, then the overview that links them."""

from typing import Any

import polars as pl

from povwatch.database import Row
from povwatch.digests import digest
from povwatch.leads.ledger import mark_reported
from povwatch.reports import folders
from povwatch.reports.contacts import Contacts
from povwatch.reports.figures import Figures
from povwatch.reports.overview import overview
from povwatch.reports.rendering import Renderer
from povwatch.reports.stage import REPORT_SETTINGS
from povwatch.reports.workbook import workbook_of
from povwatch.reports.writing import write_page
from povwatch.run import Run
from povwatch.settings.visits import VISIT_RESULTS

_COUNTS = ("county", "township", "year", "households", "new_leads", "open_leads", "overdue_leads")


def write_reports(run: Run) -> None:
    write_page(run, "index", _write_townships)


def _write_townships(run: Run) -> dict[str, Any]:
    db, workspace, render = run.db, run.workspace, Renderer(run.settings)
    figures = Figures(run)
    places = folders.township_folders(list(figures.townships))
    folders.remove_other_folders(workspace, set(places.values()))
    written = {row["folder"]: row["content_hash"] for row in db.query("from township_reports")}
    contacts = Contacts.of_open_leads(run)
    shared = digest([getattr(run.settings, name) for name in ("language", *REPORT_SETTINGS)])
    reports = []
    for township, folder in sorted(places.items(), key=lambda pair: pair[1]):
        shown = figures.of_township(township)
        named = [contacts.values(lead["household_id"]) for lead in shown["leads"]]
        content_hash = digest(shared, shown, contacts.headers, named)
        if (
            written.get(folder) != content_hash
            or not (workspace.out / folder / folders.PAGE).exists()
        ):
            folders.replace_folder(workspace, folder, _files(run, render, shown, contacts))
        counts = {name: shown["summary"][name] for name in _COUNTS}
        reports.append(
            {**counts, "folder": folder, "version": _version(shown), "content_hash": content_hash}
        )
    if not run.settings.mail:
        mark_reported(run, *places)
    db.execute("delete from township_reports")
    if reports:
        db.fill_from("township_reports", pl.DataFrame(reports, infer_schema_length=None))
    return overview(run, figures, places)


def _files(run: Run, render: Renderer, shown: Row, contacts: Contacts) -> dict[str, bytes]:
    shown = {**shown, "today": run.today}
    in_page_order = [lead for _, leads in shown["villages"] for lead in leads]
    return {
        folders.PAGE: render("township.html", **shown).encode(),
        folders.SHEETS: render(
            "visit-sheets.html", contacts=contacts, results=VISIT_RESULTS, **shown
        ).encode(),
        folders.SUMMARY: render("summary.txt", **shown).encode(),
        folders.WORKBOOK: workbook_of(run, in_page_order, contacts),
    }


def _version(shown: Row) -> str:
    """Another township's correction, or a lead growing older, is no reason to mail again."""
    summary = shown["summary"]
    return digest(
        [summary[name] for name in ("county", "township", "year", "households")],
        [(lead["lead_id"], lead["priority"]) for lead in shown["leads"]],
        [(row["year"], row["households"], row["poor"], row["returned"]) for row in shown["trend"]],
    )
