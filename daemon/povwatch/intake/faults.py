"""The cells of a column that gave no value."""

from dataclasses import dataclass

import polars as pl

from povwatch.intake.cells.columns import Converted
from povwatch.intake.cells.text import Fault
from povwatch.intake.refusal import Refused, Remark, remark

LISTED = 200
FEW = 10


@dataclass(frozen=True)
class ColumnFaults:
    field: str
    column: str
    fault: Fault
    count: int
    given: int
    """How many of the column's cells hold anything."""
    cells: list[tuple[int, str | None]]
    """The first ones' rows and texts. A private field's texts are withheld."""

    def lines(self, limit: int = LISTED) -> list[Remark]:
        # A visit's results are fixed, so no setting can add to them.
        is_result = self.field == "result" and self.fault.value == "vocabulary"
        why = remark(
            "unknown_result" if is_result else f"fault.{self.fault.value}", field=self.field
        )
        lines = [remark("cells", column=self.column, count=self.count, why=why)]
        for row, text in self.cells[:limit]:
            key = "private_cell" if text is None else "cell"
            lines.append(remark(key, row=row, column=self.column, text=text))
        if more := self.count - len(self.cells[:limit]):
            lines.append(remark("more_cells", count=more))
        return lines


def faults_of(
    cells: pl.Series, rows: pl.Series, converted: Converted, column: str, private: bool
) -> list[ColumnFaults]:
    found = []
    for fault, failed in converted.faults.items():
        first = zip(rows.filter(failed)[:LISTED], cells.filter(failed)[:LISTED], strict=True)
        listed = [(row, None if private else " ".join(text.split())[:60]) for row, text in first]
        given = int((~converted.empty).sum())
        found.append(ColumnFaults(cells.name, column, fault, int(failed.sum()), given, listed))
    return found


def check_columns(faults: list[ColumnFaults], rows: int) -> None:
    """Refuses a column that mostly fails. A few slips in a nearly empty column are only slips."""
    for field in dict.fromkeys(column.field for column in faults):
        own = [column for column in faults if column.field == field]
        # Without its ID numbers an export still gives every household's facts.
        borne = (Fault.UNKNOWN,) if field == "household_id" else (Fault.UNKNOWN, Fault.DAMAGED)
        own = [column for column in own if column.fault not in borne]
        count = sum(column.count for column in own)
        if own and count * 2 > own[0].given and (count >= FEW or count * 2 > rows):
            evidence = [line for column in own for line in column.lines(limit=5)]
            raise Refused("column", evidence, column=own[0].column, count=count, given=own[0].given)
