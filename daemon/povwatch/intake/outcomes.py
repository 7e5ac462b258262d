"""Tells the officer what became of a batch's files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from povwatch.database import Row
from povwatch.intake import archive
from povwatch.intake.names import readable
from povwatch.intake.receipt import effect_lines
from povwatch.intake.refusal import Refused
from povwatch.intake.waiting import Arrival
from povwatch.logs import log
from povwatch.run import Run


@dataclass
class Taken:
    arrival: Arrival
    extract_id: int
    sheets: list[int]
    counts: dict[str, Any]
    receipt: list[str]


def write_receipt(run: Run, file: Taken, effects: list[Row], conflicts: list[Row]) -> Path:
    text = "\n".join(file.receipt + effect_lines(effects, conflicts, run.say))
    return archive.write_receipt(run.workspace, file.extract_id, file.arrival.path.name, text)


def tell(run: Run, message: str) -> None:
    """Logs what became of a file, and keeps it for a person at a terminal."""
    log.info("%s", message)
    run.details.setdefault("received", []).append(message)


def announce(run: Run, file: Taken, receipt: Path, conflicts: list[Row]) -> None:
    origin = file.arrival.origin
    values = {
        **file.counts,
        "name": origin,
        "extract_id": file.extract_id,
        "years": ", ".join(map(str, file.counts["years"])),
        "receipt": _shown(run, receipt),
        "held": len({(row["household_id"], row["year"]) for row in conflicts}),
    }
    kind = "people" if file.counts["people"] else file.counts["kind"]
    kind = "years" if len(file.counts["years"]) > 1 else kind
    tell(run, run.say(f"intake.taken.{kind}", **values))
    if file.counts["rows_lost"] or file.counts["cells_not_understood"]:
        run.problem("unread", origin, run.say("intake.unread", **values), needs_person=False)
    if conflicts:
        run.problem("conflict", origin, run.say("intake.held", **values), needs_person=False)


def report_fewer_members(run: Run, file: Taken, effects: list[Row]) -> None:
    """Without a stated size, one corrected person would quietly stand for a whole household."""
    for effect in (effect for effect in effects if effect["shrunk"]):
        text = run.say("intake.effect.shrunk", year=effect["year"], count=effect["shrunk"])
        message = run.say("intake.about", name=file.arrival.origin, text=text)
        run.problem("fewer_members", file.arrival.origin, message, needs_person=False)


def reject(run: Run, arrival: Arrival, refusal: Refused) -> None:
    say, origin = run.say, arrival.origin
    folder = "/".join(["inbox", *origin.split("/")[:-1], ""])
    explanation = f"{refusal.explain(say, origin)}\n{say('intake.move_back', folder=folder)}"
    cause = refusal.render(say)
    try:
        note = _shown(run, archive.reject(run.workspace, arrival.path, explanation))
    except OSError as error:
        run.problem("inbox", origin, say("intake.stuck", name=origin, detail=error.strerror))
        return
    run.problem("rejected", origin, say("intake.rejected", name=origin, cause=cause, note=note))


def report_misfiled(run: Run) -> None:
    """One year's export in another year's folder would quietly overwrite that year."""
    for pair in run.db.rows("intake/twins_of_other_years"):
        message = run.say("intake.other_year", **pair)
        run.problem("other_year", pair["name"], message, needs_person=False)


def report_unfilled_fields(run: Run, batch: int) -> None:
    """A misspelt header must not quietly leave a year without incomes, townships or weights."""
    fields = run.settings.fields
    wanted = [name for name in ("income", "township", "weight") if name in fields]
    for row in run.db.rows("intake/unfilled_fields", batch=batch, wanted=wanted):
        field, years = row["field"], ", ".join(map(str, row["years"]))
        headers = ", ".join(fields[field].headers)
        key = "intake.unweighted" if field == "weight" else "intake.unfilled"
        message = run.say(key, field=field, years=years, headers=headers)
        run.problem("unfilled", field, message, needs_person=False)


def _shown(run: Run, path: Path) -> str:
    return readable(path.relative_to(run.workspace.root).as_posix())
