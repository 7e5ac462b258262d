"""The officer's workbook: every finding of the latest waves, the departures and the jumps."""

from povwatch.checks.stage import WORKBOOK
from povwatch.database import Row
from povwatch.errors import Skipped
from povwatch.files import replacing
from povwatch.messages import Translator, catalogue
from povwatch.run import Run
from povwatch.spreadsheets import add_sheet, new_workbook

ROWS_PER_SHEET = 1_000_000
_PLACE = ["county", "township", "village"]
_SHEETS = {
    "findings": (
        "checks/findings_sheet",
        [*_PLACE, "household_id", "year", "category", "label", "message", "instruction",
         "other_household_id"],
    ),
    "departures": (
        "checks/departures_sheet",
        [*_PLACE, "household_id", "year", "last_seen", "income", "below_line"],
    ),
    "jumps": ("reports/quality_jumps", ["county", "township", "year", "message"]),
}  # fmt: skip


def category_name(say: Translator, category: str) -> str:
    known = category in catalogue("checks")["category"]
    return say(f"checks.category.{category}") if known else category


def write_workbook(run: Run) -> None:
    say, path = run.say, run.workspace.out / WORKBOOK
    if not run.db.value("select count(*) from checks"):
        # An empty or an old list would pass for today's.
        path.unlink(missing_ok=True)
        raise Skipped("checks.no_workbook")
    with replacing(path) as draft, new_workbook(draft) as workbook:
        for name, (query, columns) in _SHEETS.items():
            rows = run.db.rows(query)
            title = say(f"checks.sheet.{name}") + say("checks.synthetic") * run.settings.synthetic
            headers = [say(f"checks.column.{column}") for column in columns]
            for part, start in enumerate(range(0, len(rows) or 1, ROWS_PER_SHEET), start=1):
                cells = (_cells(say, row, columns) for row in rows[start : start + ROWS_PER_SHEET])
                add_sheet(workbook, title + f" {part}" * (part > 1), headers, cells)


def _cells(say: Translator, row: Row, columns: list[str]) -> list[object]:
    if "category" in row:
        row["category"] = category_name(say, row["category"])
    if row.get("below_line") is not None:
        row["below_line"] = say("checks.yes" if row["below_line"] else "checks.no")
    return [row[column] for column in columns]
