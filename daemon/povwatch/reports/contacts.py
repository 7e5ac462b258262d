"""The names and phone numbers that only the workbook and the visit sheets carry."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from povwatch.database import Row, identifier
from povwatch.run import Run
from povwatch.settings import Settings
from povwatch.staging.expressions import per_household

# The first line lets DuckDB pass over earlier years unread.
_WITH_OPEN_LEAD = """
    year >= (select min(year) from leads where status <> 'closed')
    and (household_id, year) in (select household_id, year from leads where status <> 'closed')
"""


@dataclass(frozen=True)
class Contacts:
    headers: list[str] = field(default_factory=list)
    by_household: dict[str, list[object]] = field(default_factory=dict)

    @classmethod
    def of_open_leads(cls, run: Run) -> "Contacts":
        columns = _columns(run.settings)
        if not columns:
            return cls()
        expressions = {f"contact {place}": sql for place, (_, sql) in enumerate(columns)}
        per_household(run, "contacts", expressions, among=_WITH_OPEN_LEAD)
        return cls(
            [header for header, _ in columns],
            {
                row["household_id"]: [row[name] for name in expressions]
                for row in run.db.query("from contacts")
            },
        )

    def of(self, leads: Iterable[Row]) -> "Contacts":
        households = (lead["household_id"] for lead in leads)
        return Contacts(self.headers, {number: self.values(number) for number in households})

    def values(self, household_id: str) -> list[object]:
        return self.by_household.get(household_id, [None] * len(self.headers))


def _columns(settings: Settings) -> list[tuple[str, str]]:
    """Headers and SQL: `[contacts]`, or else every private field of the household."""
    return [
        (contact.label.text(settings.language) if contact.label else name, contact.sql)
        for name, contact in settings.contacts.items()
    ] or [
        (settings.label(name), identifier(name))
        for name, declared in settings.fields.items()
        if declared.private and declared.level == "household"
    ]
