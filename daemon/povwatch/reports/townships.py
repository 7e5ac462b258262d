"""Writes each township's folder, then the overview that links them."""

from collections import defaultdict
from typing import Any

import polars as pl

from povwatch.database import Row
from povwatch.digests import digest
from povwatch.leads.ledger import mark_reported
from povwatch.reports import folders
from povwatch.reports.contacts import Contacts
from povwatch.reports.figures import Figures
from povwatch.reports.folders import Township
from povwatch.reports.lists import Lists, show_leads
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
    show_leads(run)
    figures = Figures(run)
    places = folders.township_folders(list(figures.townships))
    folders.remove_other_folders(run.workspace, set(places.values()))
    reports = _update_folders(run, figures, places)
    if not run.settings.mail:
        mark_reported(run, *places)
    run.db.execute("delete from township_reports")
    if reports:
        run.db.fill_from("township_reports", pl.DataFrame(reports, infer_schema_length=None))
    return overview(run, figures, places)


def _update_folders(run: Run, figures: Figures, places: dict[Township, str]) -> list[Row]:
    """Writes the folders whose content changed, and gives the record of every folder."""
    lists, contacts, render = Lists(run), Contacts.of_open_leads(run), Renderer(run.settings)
    shared = digest([getattr(run.settings, name) for name in ("language", *REPORT_SETTINGS)])
    records = defaultdict(
        dict, {row["folder"]: row for row in run.db.query("from township_reports")}
    )
    stale: dict[Township, Row] = {}
    for township, folder in places.items():
        listed = lists.digests[township]
        named = [contacts.values(household) for row in listed for household in row["households"]]
        list_hash = digest(shared, township, listed, contacts.headers, named)
        content_hash = digest(list_hash, figures.of_township(township))
        is_there = (run.workspace.out / folder / folders.PAGE).exists()
        if not is_there or records[folder].get("content_hash") != content_hash:
            stale[township] = {
                "folder": folder,
                "list_hash": list_hash,
                "content_hash": content_hash,
            }
    for township, leads in lists.read(stale).items():
        record, folder = stale[township], places[township]
        shown = {**figures.of_township(township), **leads, "today": run.today}
        # Another township's correction moves the county's rates, which only the page shows.
        same_list = records[folder].get("list_hash") == record["list_hash"]
        kept = folders.untouched_lists(run.workspace, folder) if same_list else None
        files = _report(render, shown) | (kept or _lists(run, render, shown, contacts))
        folders.replace_folder(run.workspace, folder, files)
        counts = {name: shown["summary"][name] for name in _COUNTS}
        records[folder] = record | counts | {"version": _version(shown)}
    return [records[folder] for folder in sorted(places.values())]


def _report(render: Renderer, shown: Row) -> dict[str, bytes]:
    return {
        folders.PAGE: render("township.html", **shown).encode(),
        folders.SUMMARY: render("summary.txt", **shown).encode(),
    }


def _lists(run: Run, render: Renderer, shown: Row, contacts: Contacts) -> dict[str, bytes]:
    in_page_order = [lead for _, leads in shown["villages"] for lead in leads]
    sheets = render("visit-sheets.html", contacts=contacts, results=VISIT_RESULTS, **shown)
    return {
        folders.SHEETS: sheets.encode(),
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
