"""What a receipt says. It quotes cells, so it is for owner-only files and the terminal."""

from povwatch.database import Row
from povwatch.intake.reading import Reading, runs
from povwatch.intake.tables import Table
from povwatch.messages import Translator
from povwatch.settings import Settings

LISTED = 1000


def reading_lines(reading: Reading, settings: Settings) -> list[str]:
    say = Translator(settings.language)
    lines = [
        say("intake.total.people" if total["people"] else "intake.total.households", **total)
        for total in reading.totals.iter_rows(named=True)
    ]
    for table in reading.tables:
        lines += ["", _heading(table, say), *(f"  {line}" for line in _table_lines(table, say))]
    return lines + [""] * bool(reading.notes) + [note.render(say) for note in reading.notes]


def _heading(table: Table, say: Translator) -> str:
    layout = say(f"intake.layout.{table.layout}", name=table.kind.list_name)
    text = say("intake.table", layout=layout, rows=table.rows.height, header=table.header_row)
    return say("intake.in_sheet", sheet=table.title, text=text) if table.title else text


def _table_lines(table: Table, say: Translator) -> list[str]:
    lines = [note.render(say) for note in table.notes]
    for cause, rows in table.skipped.items():
        why = say(f"intake.skip.{cause}")
        lines.append(say("intake.skipped", count=len(rows), why=why, rows=runs(rows, LISTED)))
    for column in table.faults:
        summary, *cells = (line.render(say) for line in column.lines())
        lines += [summary, *(f"  {cell}" for cell in cells)]
    absent = [
        field.headers[0] if field.headers else name
        for name, field in table.kind.fields.items()
        if name not in {*table.used, "year"} and table.kind.name != "visits"
    ]
    for key, names in (
        ("used", [f"{column} ({name})" for name, column in table.used.items()]),
        ("ignored", table.ignored),
        ("absent", list(dict.fromkeys(absent))),
    ):
        if names:
            lines.append(say(f"intake.columns.{key}", count=len(names), names=", ".join(names)))
    return lines


def effect_lines(effects: list[Row], conflicts: list[Row], say: Translator) -> list[str]:
    """What the file did to the rows that were there before."""
    lines = [
        say(f"intake.effect.{key}", year=effect["year"], count=effect[key])
        for effect in effects
        for key in ("corrected", "overruled", "shrunk", "kept", "removed", "elsewhere")
        if effect[key]
    ]
    if conflicts:
        lines.append(say("intake.conflict.heading"))
    for conflict in conflicts:
        places = {"fields": ", ".join(conflict["fields"]), "rows": runs(conflict["row_numbers"])}
        lines.append("  " + say(f"intake.conflict.{conflict['cause']}", **conflict | places))
    return [""] * bool(lines) + lines
