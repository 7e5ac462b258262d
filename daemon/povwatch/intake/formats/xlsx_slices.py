"""A very large xlsx sheet, read as a series of small workbooks.

fastexcel holds a whole sheet in memory at about 70 bytes a cell, on one core. Slices bound
that memory, can be read side by side, and need only the declared columns.
"""

import io
import re
import zipfile
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import fastexcel
import polars as pl

from povwatch.intake.formats.sheet import HEAD_ROWS, OVERFLOWS, Sheet, check_width, sheet_of_frame
from povwatch.intake.formats.xlsx_marks import Marks, whole_rows
from povwatch.settings.intake import IntakeSettings

SLICE = 32 << 20
HEAD = 4 << 20
READERS = 2
# Shared, since the allocator keeps a slice's worth of memory for each new thread.
_POOL = ThreadPoolExecutor(READERS)
_ROW = re.compile(rb'<row r="(\d+)"')


def is_sliceable(package: zipfile.ZipFile, part: str) -> bool:
    if package.getinfo(part).file_size <= SLICE:
        return False
    with package.open(part) as stream:
        return bool(re.search(rb'<sheetData>\s*<row r="\d+"', stream.read(HEAD)))


def sliced_sheet(package: zipfile.ZipFile, part: str, name: str, limits: IntakeSettings) -> Sheet:
    slices = _Slices(package, part, name)
    top = slices.read(next(whole_rows(package, part, HEAD)), 0)
    width = max(map(int, top.columns), default=0) + 1
    check_width(width, limits)
    sheet = sheet_of_frame(_chosen(top.head(HEAD_ROWS), range(width)), name)
    sheet.load, sheet.hidden = slices.load, slices.hidden
    return sheet


def _chosen(cells: pl.DataFrame, columns: Sequence[int]) -> pl.DataFrame:
    """These columns, blank where a slice has no cell in them."""
    blank = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
    return pl.DataFrame({name: cells.get_column(name, default=blank) for name in map(str, columns)})


class _Slices:
    def __init__(self, package: zipfile.ZipFile, part: str, name: str) -> None:
        self._package, self._part, self._name = package, part, name
        self._shared = {
            member: package.read(member)
            for member in package.namelist()
            if not member.startswith(("xl/worksheets/", "xl/media/"))
        }
        self.hidden = False

    def load(self, columns: Sequence[int], _: int) -> pl.DataFrame:
        marks, last_row = Marks(), 0
        parts: list[pl.DataFrame] = []
        pending: deque[Future[pl.DataFrame]] = deque()
        # Each slice reads the shared strings again, which must not outweigh its rows.
        size = max(SLICE, sum(map(len, self._shared.values())))
        for xml in whole_rows(self._package, self._part, size):
            if len(pending) == READERS:
                parts.append(pending.popleft().result())
            if last := _ROW.match(xml, max(xml.rfind(b"<row "), 0)):
                rows = int(last[1]) - last_row
                pending.append(_POOL.submit(self._columns, xml, last_row, rows, columns))
                last_row += rows
            marks.scan(xml)
        parts += [future.result() for future in pending]
        cells = marks.apply(pl.concat(parts, rechunk=False), columns)
        return cells.with_columns(pl.lit(False).alias(OVERFLOWS))

    def _columns(self, xml: bytes, above: int, rows: int, columns: Sequence[int]) -> pl.DataFrame:
        cells = _chosen(self.read(xml, above, {0, *columns}), columns)
        return pl.concat([cells, cells.clear(rows - cells.height)])

    def read(self, xml: bytes, above: int, columns: set[int] | None = None) -> pl.DataFrame:
        """The rows in `xml`, which follow row `above`. Columns are named by their numbers."""
        # fastexcel trims empty edges, so a cell in the corner above keeps the rows in place.
        corner = f'<row r="{above}"><c r="A{above}"><v>0</v></c></row>' if above else ""
        book = io.BytesIO()
        with zipfile.ZipFile(book, "w") as package:
            for member, content in self._shared.items():
                package.writestr(member, content)
            with package.open(self._part, "w") as sheet:
                sheet.write(f"<worksheet><sheetData>{corner}".encode())
                end = xml.rfind(b"</sheetData>")
                sheet.write(memoryview(xml)[xml.find(b"<row ") : end if end >= 0 else None])
                sheet.write(b"</sheetData></worksheet>")
        loaded = fastexcel.read_excel(book.getvalue()).load_sheet(
            self._name,
            header_row=None,
            skip_rows=None if above else 0,
            dtypes="string",
            use_columns=lambda column: columns is None or column.absolute_index in columns,
        )
        self.hidden = loaded.visible != "visible"
        cells = loaded.to_polars().slice(1 if above else 0)
        cells.columns = [str(column.absolute_index) for column in loaded.selected_columns]
        return cells
