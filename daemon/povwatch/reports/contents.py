"""Turns a township's figures and leads into the files of its folder."""

from typing import NamedTuple

from povwatch.database import Row
from povwatch.messages import Translator
from povwatch.reports import folders
from povwatch.reports.contacts import Contacts
from povwatch.reports.rendering import Renderer
from povwatch.reports.workbook import workbook_of
from povwatch.settings import Settings
from povwatch.settings.visits import VISIT_RESULTS


class Draft(NamedTuple):
    folder: str
    shown: Row
    contacts: Contacts | None
    """None where the sheets and the workbook stand as they are."""


class Contents:
    def __init__(self, settings: Settings) -> None:
        self._render, self._say = Renderer(settings), Translator(settings.language)

    def __call__(self, draft: Draft) -> dict[str, bytes]:
        _, shown, contacts = draft
        files = {
            folders.PAGE: self._render("township.html", **shown).encode(),
            folders.SUMMARY: self._render("summary.txt", **shown).encode(),
        }
        return files if contacts is None else files | self._lists(shown, contacts)

    def _lists(self, shown: Row, contacts: Contacts) -> dict[str, bytes]:
        in_page_order = [lead for _, leads in shown["villages"] for lead in leads]
        sheets = self._render(
            "visit-sheets.html", contacts=contacts, results=VISIT_RESULTS, **shown
        )
        return {
            folders.SHEETS: sheets.encode(),
            folders.WORKBOOK: workbook_of(self._say, in_page_order, contacts),
        }
