"""Takes a file's rows back out. What they had replaced is in force again."""

from datetime import datetime

from povwatch.database import Row
from povwatch.errors import UsageError
from povwatch.intake import ledger
from povwatch.intake.columns import make_room
from povwatch.intake.kinds import extract_kind
from povwatch.intake.settle import settle, touch
from povwatch.run import Run


def withdraw(run: Run, name: str) -> Row:
    """Finds the file by its number, name or path under the inbox. The archive keeps it."""
    db = run.db
    file = _named(run, name)
    make_room(db, extract_kind(run.settings))
    with db.transaction():
        sheets = ledger.sheets_of_file(db, file["extract_id"])
        touch(db, sheets)
        ledger.remove_sheets(db, sheets)
        db.execute(
            "update store.extracts set withdrawn_at = ? where extract_id = ?",
            [datetime.now(), file["extract_id"]],
        )
        settle(db, run.settings)
    db.drop_scratch()
    return file


def _named(run: Run, name: str) -> Row:
    plain = name.replace("\\", "/").removeprefix("inbox/")
    files = run.db.rows("intake/named_files", name=plain.lstrip("0") if plain.isdigit() else plain)
    if not files:
        raise UsageError("intake.withdraw.unknown", name=name)
    if len(files) > 1:
        choices = (run.say("intake.withdraw.choice", **file) for file in files)
        raise UsageError("intake.withdraw.several", name=name, choices="\n".join(choices))
    return files[0]
