"""HTML tables and Excel 2003 XML, which web systems export under the name .xls."""

from html.parser import HTMLParser

from povwatch.intake.formats.sheet import Sheet, check_width, frame_of_rows, sheet_of_frame
from povwatch.settings.intake import IntakeSettings

CELLS = ("td", "th", "cell")
ROWS = ("tr", "row")
HEADINGS = ("title", "caption", "h1", "h2", "h3", "h4", "p")


def markup_sheets(text: str, limits: IntakeSettings) -> list[Sheet]:
    parser = _Tables(limits)
    parser.feed(text)
    parser.close()
    sheets = []
    for table in parser.tables:
        table.end_row()
        width = max(map(len, table.rows), default=0)
        sheet = sheet_of_frame(frame_of_rows(table.rows, range(width)), table.name)
        sheet.caption = table.caption
        sheets.append(sheet)
    return sheets


class _Table:
    def __init__(self, name: str, caption: str) -> None:
        self.name, self.caption = name, caption
        self.rows: list[list[str]] = []
        self.column = -1
        """Of the open cell, if there is one."""
        self._spans: dict[int, int] = {}
        """By column, the last row that a cell from above reaches."""

    def begin_row(self) -> None:
        self.end_row()
        self.rows.append([])

    def end_row(self) -> None:
        self.column = -1
        if self.rows:
            reached = [column for column, last in self._spans.items() if last >= len(self.rows)]
            self._pad(max(reached, default=-1) + 1)

    def begin_cell(self, position: int, across: int, down: int) -> None:
        if not self.rows:
            self.begin_row()
        row = self.rows[-1]
        while len(row) < position or self._spans.get(len(row), 0) >= len(self.rows):
            self._pad(len(row) + 1)
        self.column = len(row)
        if down > 1:
            for column in range(self.column, self.column + across):
                self._spans[column] = len(self.rows) + down - 1
        row.extend([""] * across)

    def _pad(self, width: int) -> None:
        row = self.rows[-1]
        for column in range(len(row), width):
            spanned = self._spans.get(column, 0) >= len(self.rows)
            row.append(self.rows[-2][column] if spanned else "")


class _Tables(HTMLParser):
    def __init__(self, limits: IntakeSettings) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []
        self._limits = limits
        self._in_comment = False
        self._sheet_name = self._caption = self._tag = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tag = tag = tag.removeprefix("ss:")
        given = {name.removeprefix("ss:"): value or "" for name, value in attrs}

        def number(name: str, default: int) -> int:
            digits = given.get(name, "").strip()
            return int(digits) if digits.isdecimal() and len(digits) < 10 else default

        if tag == "worksheet":
            self._sheet_name = given.get("name", "")
        elif tag == "table":
            self._open.append(_Table(self._sheet_name, self._caption))
            self.tables.append(self._open[-1])
            self._caption = ""
        elif not self._open:
            return
        elif tag in ROWS:
            self._open[-1].begin_row()
        elif tag in CELLS:
            position = number("index", 1) - 1
            across = max(number("colspan", 1), number("mergeacross", 0) + 1)
            check_width(max(position, self._open[-1].column) + across, self._limits)
            down = max(number("rowspan", 1), number("mergedown", 0) + 1)
            self._open[-1].begin_cell(position, across, down)
        elif tag == "br":
            self.handle_data(" ")
        elif tag == "comment":
            self._in_comment = True

    def handle_endtag(self, tag: str) -> None:
        tag, self._tag = tag.removeprefix("ss:"), ""
        if tag == "comment":
            self._in_comment = False
        elif self._open and tag == "table":
            self._open.pop()
        elif self._open and tag in CELLS:
            self._open[-1].column = -1

    def handle_data(self, data: str) -> None:
        table = self._open[-1] if self._open else None
        if self._in_comment or self._tag in ("script", "style"):
            return
        if table and table.column >= 0:
            table.rows[-1][table.column] += data
        elif table and self._tag in HEADINGS:
            table.caption += f" {data}"
        elif self._tag in HEADINGS:
            self._caption += f" {data}"
