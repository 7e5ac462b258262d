"""Tells a file's format by its bytes, never by its name, and gives its sheets."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath

from povwatch.intake.formats.datasets import parquet_sheet, spss_sheet, stata_sheet
from povwatch.intake.formats.delimited import delimited_sheet
from povwatch.intake.formats.encoding import UTF16_MARKS, as_text, as_utf8
from povwatch.intake.formats.markup import markup_sheets
from povwatch.intake.formats.sheet import Sheet
from povwatch.intake.names import is_debris, readable
from povwatch.intake.refusal import Refused, Remark, remark
from povwatch.settings.intake import IntakeSettings

MEGABYTE = 1 << 20
MAX_MEMBERS = 10_000
_OLE = b"\xd0\xcf\x11\xe0"
_STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01")
_PACKED = (b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b")
_BINARY = re.compile(rb"%PDF|.*?[\x01-\x08\x0e-\x19]", re.DOTALL)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf|\x84\x31\x95\x33)?\s*<[!?a-zA-Z]")


def check_size(size: int, limits: IntakeSettings) -> None:
    if size > limits.max_file_mb * MEGABYTE:
        raise Refused("too_large", size=size // MEGABYTE, limit=limits.max_file_mb)


def sheets_of(
    data: bytes, limits: IntakeSettings, notes: list[Remark], zipped: bool = False
) -> Iterator[Sheet]:
    """Adds to `notes` the members of a zip that hold no table."""
    check_size(len(data), limits)
    if not data[:4096].strip() and not data.strip():
        raise Refused("empty")
    if data.startswith(b"PK\x03\x04") or data.startswith(b"PK\x05\x06"):
        yield from _package_sheets(data, limits, notes, zipped)
    elif data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refused("password")
        if not any(name.encode("utf-16-le") in data for name in ("Workbook", "Book")):
            raise Refused("not_a_table")
        yield from _workbook_sheets(data, False, limits)
    elif data.startswith(b"PAR1"):
        yield parquet_sheet(data, limits)
    elif data.startswith((b"$FL2", b"$FL3")):
        yield spss_sheet(data, limits)
    elif _STATA.match(data):
        yield stata_sheet(data, limits)
    elif data.startswith(_PACKED):
        raise Refused("packed")
    elif not data.startswith(UTF16_MARKS) and _BINARY.match(data[:1024]):
        raise Refused("not_a_table")
    elif _MARKUP.match(text := as_utf8(data)):
        yield from markup_sheets(as_text(text), limits)
    else:
        yield delimited_sheet(text, limits)


def _workbook_sheets(data: bytes, is_xlsx: bool, limits: IntakeSettings) -> Iterator[Sheet]:
    from povwatch.intake.formats.workbook import workbook_sheets

    return workbook_sheets(data, is_xlsx, limits)


def _package_sheets(
    data: bytes, limits: IntakeSettings, notes: list[Remark], zipped: bool
) -> Iterator[Sheet]:
    package = zipfile.ZipFile(io.BytesIO(data))
    names = set(package.namelist())
    _check_package(package, limits)
    if names & {"xl/workbook.xml", "xl/workbook.bin"} or _is_ods(package):
        yield from _workbook_sheets(data, "xl/workbook.xml" in names, limits)
    elif names & {"[Content_Types].xml", "mimetype"}:
        raise Refused("not_a_table")
    elif zipped:
        raise Refused("packed")
    else:
        yield from _member_sheets(package, limits, notes)


def _is_ods(package: zipfile.ZipFile) -> bool:
    return "mimetype" in package.namelist() and b"spreadsheet" in package.read("mimetype")


def _check_package(package: zipfile.ZipFile, limits: IntakeSettings) -> None:
    members = package.infolist()
    size = sum(member.file_size for member in members) // MEGABYTE
    if size > limits.max_unpacked_mb or len(members) > MAX_MEMBERS:
        limit = limits.max_unpacked_mb
        raise Refused("unpacks", size=size, files=len(members), limit=limit, most=MAX_MEMBERS)
    if any(member.flag_bits & 0x1 for member in members):
        raise Refused("password")


def _member_sheets(
    package: zipfile.ZipFile, limits: IntakeSettings, notes: list[Remark]
) -> Iterator[Sheet]:
    for member in sorted(package.infolist(), key=lambda member: member.filename):
        # Without the UTF-8 flag, zipfile has read the name's bytes as code page 437.
        flagged = member.flag_bits & 0x800
        name = member.filename if flagged else readable(member.filename.encode("cp437", "replace"))
        if member.is_dir() or any(map(is_debris, PurePosixPath(name).parts)):
            continue
        try:
            check_size(member.file_size, limits)
            for sheet in sheets_of(package.read(member), limits, notes, zipped=True):
                sheet.member = name
                yield sheet
        except Refused as refusal:
            if refusal.cause != "not_a_table":
                refusal.sheet = name
                raise
            notes.append(remark("note.no_table", sheet=name))
