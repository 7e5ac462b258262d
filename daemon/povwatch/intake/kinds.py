"""The kinds of sheet: extracts, returned visit lists, and each department's list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from povwatch.digests import digest
from povwatch.settings import Settings
from povwatch.settings.fields import FIXED_FIELDS, FieldSettings
from povwatch.settings.visits import VISIT_FIELDS

KindName = Literal["extract", "list", "visits"]


@dataclass(frozen=True)
class Kind:
    name: KindName
    table: str
    """Where the store keeps its rows."""
    fields: Mapping[str, FieldSettings]
    key: str | None
    """The field without which a row means nothing."""
    reading: str
    """Changes when the settings would read the same file differently."""
    list_name: str = ""
    numbered_within: Sequence[str] = ()
    """The fields that, with its number, tell one household from another."""


def extract_kind(settings: Settings) -> Kind:
    within = settings.identity.numbered_within
    reading = _reading(settings, settings.fields, settings.identity.person, within)
    return Kind("extract", "sheet_rows", settings.fields, "household_id", reading, "", within)


def visits_kind(settings: Settings) -> Kind:
    return Kind("visits", "visit_rows", VISIT_FIELDS, "lead_id", _reading(settings, VISIT_FIELDS))


def list_kind(settings: Settings, name: str) -> Kind:
    """A list's field that is also an extract's field is known by the extract's headers too."""
    fields = {}
    for key, field in settings.lists[name].fields.items():
        shared = settings.fields[key].headers if key in settings.fields else []
        headers = [*(field.headers or [key]), *shared]
        fields[key] = field.model_copy(update={"headers": list(dict.fromkeys(headers))})
    within = settings.identity.numbered_within
    reading = _reading(settings, fields, within)
    return Kind("list", f"list_{name}", fields, None, reading, name, within)


def all_kinds(settings: Settings) -> list[Kind]:
    lists = [list_kind(settings, name) for name in settings.lists]
    return [extract_kind(settings), visits_kind(settings), *lists]


def is_member_field(name: str, field: FieldSettings) -> bool:
    return name == "person_id" or (field.level == "person" and name not in FIXED_FIELDS)


def _reading(settings: Settings, fields: Mapping[str, FieldSettings], *more: object) -> str:
    declared = {
        name: field.model_dump(exclude={"label"}, exclude_defaults=True)
        for name, field in sorted(fields.items())
    }
    return digest(declared, settings.intake.decimal, settings.intake.date_order, *more)
