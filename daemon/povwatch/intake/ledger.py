"""The store's record of files and their sheets."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from povwatch.database import Database, identifier
from povwatch.digests import digest
from povwatch.intake.kinds import KindName
from povwatch.run import Run

if TYPE_CHECKING:
    from povwatch.intake.reading import Reading


def revision(run: Run, kind: KindName) -> str:
    """Changes whenever the rows in force of this kind may have."""
    sheets = "select list(sheet_id order by sheet_id) from store.sheets where kind = ?"
    return digest(run.db.value(sheets, [kind]))


def next_batch(db: Database) -> int:
    return int(db.value("select coalesce(max(batch), 0) + 1 from store.extracts"))


def add_file(db: Database, batch: int, origin: str, **facts: object) -> int:
    extract_id = int(db.value("select coalesce(max(extract_id), 0) + 1 from store.extracts"))
    row = {
        "extract_id": extract_id,
        "batch": batch,
        "origin": origin,
        "file_name": origin.rpartition("/")[2],
        "replaces": replaces(origin),
        "taken_at": datetime.now(),
        **facts,
    }
    places = ", ".join("?" * len(row))
    db.execute(f"insert into store.extracts ({', '.join(row)}) values ({places})", [*row.values()])
    return extract_id


def add_refusal(db: Database, batch: int, origin: str, cause: str) -> None:
    """Once only, even if a run was killed before it could move the file."""
    known = "select count(*) from store.extracts where in_inbox and origin = ? and refusal = ?"
    if not db.value(known, [origin, cause]):
        add_file(db, batch, origin, refusal=cause, in_inbox=True)


def twin_in_force(
    db: Database, batch: int, origin: str, sha256: str, years: list[int]
) -> int | None:
    """The file, if any, that makes this one a mere repeat."""
    if not db.value("select count(*) from store.extracts where sha256 = ?", [sha256]):
        return None
    twins = db.rows(
        "intake/twin", sha256=sha256, batch=batch, years=years, replaces=replaces(origin)
    )
    return twins[0]["extract_id"] if twins else None


def replaces(origin: str) -> bool:
    return "replace" in origin.lower().split("/")[:-1]


def add_sheets(db: Database, extract_id: int, batch: int, reading: "Reading") -> list[int]:
    """Stores a file's rows and what was found in it, and gives its sheets' numbers."""
    import polars as pl

    sheets = []
    for table in reading.tables:
        kind, sheet = table.kind, db.value("select nextval('store.sheet_ids')")
        record = [sheet, extract_id, kind.name, kind.list_name, list(table.used), kind.reading]
        db.execute("insert into store.sheets values (?, ?, ?, ?, ?, ?)", record)
        marks = {"_batch": batch, "_layout": table.layout} if kind.name == "extract" else {}
        constants = (
            pl.lit(value).alias(name) for name, value in {"_sheet": sheet, **marks}.items()
        )
        if table.rows.height:
            db.fill_from(f"store.{identifier(kind.table)}", table.rows.with_columns(constants))
        sheets.append(sheet)
    db.run("intake/record_counts", extract_id=extract_id, **reading.counts())
    return sheets


def sheets_of_file(db: Database, extract_id: int) -> list[int]:
    rows = db.query("select sheet_id from store.sheets where extract_id = ?", [extract_id])
    return [row["sheet_id"] for row in rows]


def remove_sheets(db: Database, sheets: Sequence[int]) -> None:
    for row in db.rows("intake/row_tables"):
        table = f"store.{identifier(row['table_name'])}"
        db.execute(f"delete from {table} where list_contains(?::integer[], _sheet)", [sheets])
    db.execute("delete from store.sheets where list_contains(?::integer[], sheet_id)", [sheets])
