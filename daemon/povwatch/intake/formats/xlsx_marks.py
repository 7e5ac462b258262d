"""What an xlsx file says of its cells and fastexcel does not pass on.

It gives an error cell as a blank, a long number as plausible digits, and a merged cell once.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

import polars as pl

from povwatch.intake.refusal import Refused

CHUNK = 1 << 23
MAX_CELLS = 100_000_000
_PLACE = re.compile(rb' r="([A-Z]+)(\d+)"')
_FILLED = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>')
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]*)<")
_ERROR = re.compile(rb't="e"')
_LONG_NUMBER = rb"v>(?:\d{16}|\d(?:\.\d+)?[Ee]\+?0?(?:1[5-9]|2\d)<)"
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


@dataclass
class Marks:
    """By column, counted from 0 like the rows."""

    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row, what the cell shows."""
    merges: dict[int, list[range]] = field(default_factory=dict)

    def scan(self, xml: bytes) -> None:
        """Notes the marks in some whole rows of a sheet."""
        # A pattern that starts with the whole tag is twice as quick.
        long_number = re.compile((b"<" if b"<v>" in xml else b":") + _LONG_NUMBER)
        for found in (*_ERROR.finditer(xml), *long_number.finditer(xml)):
            start = xml.rfind(b"c r=", 0, found.start())
            tag = xml[start : xml.find(b">", start)]
            place, value = _PLACE.search(tag), _VALUE.search(xml, start)
            if place and value and not re.search(rb't="(s|str|inlineStr)"', tag):
                shown = value[1].decode() if found.re is _ERROR else f"{float(value[1]):.14E}"
                self.texts.setdefault(_column(place[1]), {})[int(place[2]) - 1] = shown
        for letters, first, last in _MERGE.findall(xml, max(xml.rfind(b"sheetData>"), 0)):
            if first != last:
                rows = range(int(first) - 1, int(last))
                self.merges.setdefault(_column(letters), []).append(rows)

    def apply(self, cells: pl.DataFrame, numbers: Iterable[int]) -> pl.DataFrame:
        """`numbers` says which of the sheet's columns the frame holds."""
        columns = []
        for number, column in zip(numbers, cells, strict=True):
            if texts := self.texts.get(number):
                column = column.scatter(list(texts), list(texts.values()))
            if merges := self.merges.get(number):
                sources = list(range(len(column)))
                for rows in merges:
                    for row in range(rows.start, min(rows.stop, len(column))):
                        sources[row] = rows.start
                column = column.gather(sources)
            columns.append(column)
        return pl.DataFrame(columns)


def sheet_parts(book: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's name, and its file in the package."""
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        parts[sheet.get("name", "")] = "xl/" + targets[link].removeprefix("/").removeprefix("xl/")
    return parts


def check_extent(book: zipfile.ZipFile, part: str) -> None:
    """A sheet is loaded as a full grid, so one cell in a far corner would exhaust memory."""
    if book.getinfo(part).file_size > 2 * CHUNK:
        return
    places = _FILLED.findall(book.read(part))
    columns = max(map(_column, {letters for letters, _ in places}), default=0) + 1
    rows = int(places[-1][1]) if places else 0
    if rows * columns > MAX_CELLS:
        raise Refused("far_cell", rows=rows, columns=columns)


def marks_of(book: zipfile.ZipFile, part: str) -> Marks:
    marks = Marks()
    for xml in whole_rows(book, part, CHUNK):
        marks.scan(xml)
    return marks


def whole_rows(book: zipfile.ZipFile, part: str, size: int) -> Iterator[bytes]:
    """The sheet's XML in pieces of about this size, cut after a row."""
    rest = b""
    with book.open(part) as stream:
        while chunk := stream.read(size):
            rows, end, after = chunk.rpartition(b"</row>")
            if end:
                yield b"".join((rest, rows, end))
            rest = after if end else rest + after
    yield rest


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
