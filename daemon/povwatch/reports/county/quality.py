"""The data-quality page: what the checks found, in counts. The workbook has the households."""

from typing import Any

from povwatch.checks.stage import WORKBOOK
from povwatch.checks.workbook import category_name
from povwatch.database import Row
from povwatch.run import Run

_JUMPS_SHOWN = 20


def context(run: Run) -> dict[str, Any]:
    db = run.db
    townships = db.rows("reports/quality_townships")
    totals = {
        key: sum(row[key] or 0 for row in townships)
        for key in ("households", "people", "to_visit", "to_correct", "linked", "departed")
    }
    found: dict[str, list[Row]] = {}
    clean, undecided = [], []
    checks = db.rows("reports/quality_checks")
    for check in checks:
        if check["latest"] or check["earlier"]:
            found.setdefault(category_name(run.say, check["category"]), []).append(check)
        elif not check["unjudged"]:
            clean.append(check)
        if check["unjudged"]:
            undecided.append(check)
    jumps = db.rows("reports/quality_jumps")
    return {
        "townships": townships,
        "several_counties": len({row["county"] for row in townships}) > 1,
        "totals": totals,
        "checked": bool(checks),
        "found": found,
        "clean": clean,
        "undecided": undecided,
        "jumps": jumps[:_JUMPS_SHOWN],
        "more_jumps": len(jumps[_JUMPS_SHOWN:]),
        "gaps": db.rows("reports/quality_gaps"),
        "workbook": WORKBOOK,
    }
