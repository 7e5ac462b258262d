"""Writes each township's folder, then the overview that links them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import polars as pl

from povwatch.database import Row
from povwatch.digests import digest
from povwatch.helpers import share_out
from povwatch.leads.ledger import mark_reported
from povwatch.reports import folders
from povwatch.reports.contacts import Contacts
from povwatch.reports.contents import Contents, Draft
from povwatch.reports.figures import Figures
from povwatch.reports.folders import Township
from povwatch.reports.lists import Lists, show_leads
from povwatch.reports.overview import overview
from povwatch.reports.stage import REPORT_SETTINGS
from povwatch.reports.writing import write_page
from povwatch.run import Run

LEADS_PER_HELPER = 3_000  # Fewer are written before a helper has started.
_MOST_HELPERS = 4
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
    lists, contacts = Lists(run), Contacts.of_open_leads(run)
    records = defaultdict(
        dict, {row["folder"]: row for row in run.db.query("from township_reports")}
    )
    shared = digest([getattr(run.settings, name) for name in ("language", *REPORT_SETTINGS)])
    stale: dict[Township, tuple[Row, Row]] = {}
    for township, folder in places.items():
        shown = figures.of_township(township)
        record = _record(folder, [shared, township], lists.digests[township], contacts, shown)
        is_there = (run.workspace.out / folder / folders.PAGE).exists()
        if not is_there or records[folder].get("content_hash") != record["content_hash"]:
            stale[township] = record, shown
    kept = {}

    def drafts() -> Iterator[Draft]:
        for township, leads in lists.read(stale).items():
            (record, shown), folder = stale[township], places[township]
            shown |= {**leads, "today": run.today}
            # Another township's correction moves the county's rates, which only the page shows.
            same_list = records[folder].get("list_hash") == record["list_hash"]
            kept[folder] = folders.untouched_lists(run.workspace, folder) if same_list else {}
            counts = {name: shown["summary"][name] for name in _COUNTS}
            records[folder] = record | counts | {"version": _version(shown)}
            yield Draft(folder, shown, None if kept[folder] else contacts.of(leads["leads"]))

    helpers = _helpers([shown["summary"]["open_leads"] for _, shown in stale.values()])
    for draft, files in share_out(partial(Contents, run.settings), drafts(), helpers):
        folders.replace_folder(run.workspace, draft.folder, files | kept[draft.folder])
    return [records[folder] for folder in sorted(places.values())]


def _record(folder: str, frame: object, listed: list[Row], contacts: Contacts, shown: Row) -> Row:
    named = [contacts.values(household) for row in listed for household in row["households"]]
    list_hash = digest(frame, listed, contacts.headers, named)
    return {"folder": folder, "list_hash": list_hash, "content_hash": digest(list_hash, shown)}


def _helpers(list_lengths: list[int]) -> int:
    worthwhile = min(sum(list_lengths) // LEADS_PER_HELPER, len(list_lengths) - 1)
    return min(worthwhile, pl.thread_pool_size() - 1, _MOST_HELPERS)


def _version(shown: Row) -> str:
    """Another township's correction, or a lead growing older, is no reason to mail again."""
    summary = shown["summary"]
    return digest(
        [summary[name] for name in ("county", "township", "year", "households")],
        [(lead["lead_id"], lead["priority"]) for lead in shown["leads"]],
        [(row["year"], row["households"], row["poor"], row["returned"]) for row in shown["trend"]],
    )
