"""What an xlsx file says of its cells and fastexcel does not pass on.

It gives an error cell as a blank, a long number as plausible digits, and a merged cell once.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from povwatch.intake.refusal import Refused

CHUNK = 1 << 23
MAX_CELLS = 100_000_000
_PLACE = re.compile(rb' r="([A-Z]+)(\d+)"')
_FILLED = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>')
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]*)<")
_ERROR = re.compile(rb't="e"')
_LONG_NUMBER = re.compile(rb"v>(?:\d{16}|\d(?:\.\d+)?[Ee]\+?0?(?:1[5-9]|2\d)<)")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


@dataclass
class Marks:
    """By column, counted from 0 like the rows."""

    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    """By row, what the cell shows."""
    merges: dict[int, list[range]] = field(default_factory=dict)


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
    for xml in _whole_rows(book, part):
        for found in (*_ERROR.finditer(xml), *_LONG_NUMBER.finditer(xml)):
            start = max(xml.rfind(b"<c ", found.start() - 2000, found.start()), 0)
            start = start or xml.rfind(b"c r=", 0, found.start())
            tag = xml[start : xml.find(b">", start)]
            place, value = _PLACE.search(tag), _VALUE.search(xml, start)
            if place and value and not re.search(rb't="(s|str|inlineStr)"', tag):
                shown = value[1].decode() if found.re is _ERROR else f"{float(value[1]):.14E}"
                marks.texts.setdefault(_column(place[1]), {})[int(place[2]) - 1] = shown
        for letters, first, last in _MERGE.findall(xml) if b"mergeCell" in xml else ():
            if first != last:
                rows = range(int(first) - 1, int(last))
                marks.merges.setdefault(_column(letters), []).append(rows)
    return marks


def _whole_rows(book: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    rest = b""
    with book.open(part) as stream:
        while chunk := stream.read(CHUNK):
            end = chunk.rfind(b"row>")
            yield rest + chunk[:end] if end >= 0 else b""
            rest = chunk[end:] if end >= 0 else rest + chunk
    yield rest


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
