"""The workbook in which a township records its visits."""

import math
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from povwatch.database import Row
from povwatch.messages import Translator
from povwatch.reports.contacts import Contacts
from povwatch.reports.lists import show_leads
from povwatch.run import Run
from povwatch.settings.visits import VISIT_RESULTS
from povwatch.spreadsheets import add_sheet, new_workbook

_TEXT_WIDTH = 50
_LINE_POINTS = 15
_A4 = 9


def visit_workbook(
    run: Run, county: str | None, township: str | None, names: bool = False
) -> bytes:
    show_leads(run)
    leads = run.db.rows("reports/township_leads", county=county, township=township)
    return workbook_of(run.say, leads, Contacts.of_open_leads(run) if names else Contacts())


def workbook_of(say: Translator, leads: Sequence[Row], contacts: Contacts) -> bytes:
    known = [say("visits.lead_id"), say("township.village"), say("township.household")]
    known += [*contacts.headers, say("township.priority"), say("township.facts")]
    to_fill = [say(f"visits.{column}") for column in ("result", "visited_on", "note")]
    rows = [
        [
            *(lead["lead_id"], lead["village"], lead["household_id"]),
            *contacts.values(lead["household_id"]),
            f"{lead['priority']} {say('leads.priority.' + str(lead['priority']))}",
            "\n".join(lead["reasons"]),
            *(None for _ in to_fill),
            say(f"leads.kind.{lead['kind']}"),
            "\n".join(lead["measures"]),
        ]
        for lead in leads
    ]
    headers = [*known, *to_fill, say("township.kind"), say("township.measures")]
    content = BytesIO()
    with new_workbook(content) as workbook:
        sheet = add_sheet(workbook, say("township.workbook"), headers, rows, wrap=True)
        result = len(known)
        _fit_text(workbook, sheet, rows, columns=(result - 1, len(headers) - 1))
        _lay_out_print(workbook, sheet, last_row=len(rows), last_column=result + 2)
        blank = {"bg_color": "#FFF9E0", "valign": "top", "border": 4, "text_wrap": True}
        sheet.set_column(result, result + 2, 24, workbook.add_format(blank))
        dated = workbook.add_format({**blank, "num_format": "yyyy-mm-dd"})
        sheet.set_column(result + 1, result + 1, 13, dated)
        choices = {
            "validate": "list",
            "source": [say(f"visits.{name}") for name in VISIT_RESULTS],
            "error_message": say("township.choose_result"),
        }
        sheet.data_validation(1, result, max(len(rows), 1), result, choices)
    return content.getvalue()


def _lay_out_print(workbook: Any, sheet: Any, last_row: int, last_column: int) -> None:
    sheet.set_paper(_A4)
    sheet.set_landscape()
    sheet.set_margins(0.4, 0.4, 0.5, 0.5)
    sheet.print_area(0, 0, last_row, last_column)
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    ruled = {"type": "formula", "criteria": "=TRUE", "format": workbook.add_format({"bottom": 1})}
    sheet.conditional_format(0, 0, last_row, last_column, ruled)


def _fit_text(workbook: Any, sheet: Any, rows: list[list[Any]], columns: Sequence[int]) -> None:
    """Not every spreadsheet program grows a row to its text; some show the first reason alone."""
    wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
    for column in columns:
        sheet.set_column(column, column, _TEXT_WIDTH + 6, wrapped)
    for number, row in enumerate(rows, start=1):
        lines = max(sum(map(_lines_taken, row[column].split("\n"))) for column in columns)
        sheet.set_row(number, lines * _LINE_POINTS + 6)


def _lines_taken(text: str) -> int:
    # In this encoding a Chinese character takes two bytes, as it takes two columns.
    return math.ceil(len(text.encode("gb18030")) / _TEXT_WIDTH)
