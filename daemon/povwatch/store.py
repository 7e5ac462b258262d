"""The durable store: what cannot be recomputed, under a format version.

Each folder of `sql/store/` takes the store from the version before it to its own.
"""

from pathlib import Path

from povwatch.database import BATCH_ROWS, Database
from povwatch.errors import PovwatchError
from povwatch.resources import SQL

MIGRATIONS = SQL / "store"


def attach_store(db: Database, path: Path) -> None:
    db.attach(path, "store", f"row_group_size {BATCH_ROWS}")
    db.execute("create table if not exists store.facts (name varchar primary key, value varchar)")
    version = int(recall(db, "format") or 0)
    steps = sorted(MIGRATIONS.iterdir())
    if version > len(steps):
        raise PovwatchError("core.newer_store", path=path, found=version, known=len(steps))
    for number, step in enumerate(steps[version:], start=version + 1):
        with db.transaction():
            for file in sorted(step.glob("*.sql")):
                db.execute(file.read_text(encoding="utf-8"))
            remember(db, "format", str(number))


def recall(db: Database, name: str) -> str | None:
    value: str | None = db.value("select value from store.facts where name = ?", [name])
    return value


def remember(db: Database, name: str, value: str) -> None:
    db.execute("insert or replace into store.facts values (?, ?)", [name, value])
