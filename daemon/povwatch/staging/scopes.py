"""Which columns an expression may name."""

import re
from collections.abc import Iterable, Mapping

from povwatch.database import Database
from povwatch.settings import Settings
from povwatch.settings.fields import FIXED_FIELDS, FieldSettings
from povwatch.staging.parsing import parse

Columns = dict[str, str]
"""Names, and their SQL types."""

SQL_TYPES = {"text": "varchar", "number": "double", "flag": "boolean", "date": "date"}
LINES: Columns = {"poverty_line": "double", "monitoring_line": "double"}
FIXED: Columns = {
    name: SQL_TYPES[kind] for name, kind in FIXED_FIELDS.items() if name != "person_id"
} | {"year": "integer"}
RESULTS: Columns = {
    "score": "double",
    "deprived_count": "integer",
    "poor": "boolean",
    "grade": "varchar",
    "state": "varchar",
}
BOOKKEEPING = ("recorded_township", "recorded_village", "row_hash")


def typed(fields: Mapping[str, FieldSettings]) -> Columns:
    return {name: FIXED.get(name, SQL_TYPES[field.type]) for name, field in fields.items()}


def own_fields(settings: Settings, level: str, private: bool = False) -> Columns:
    """The declared fields of the household, or of a person."""
    return typed(
        {
            name: field
            for name, field in settings.fields.items()
            if field.level == level and (private or not field.private)
        }
    )


def named(db: Database, expressions: Iterable[str], among: Iterable[str]) -> list[str]:
    """Those columns that any of the expressions names."""
    names = {name for sql in expressions for name in parse(db, sql).names}
    return [column for column in among if column.lower() in names]


def published_fields(settings: Settings) -> list[str]:
    """The public fields that `households` carries because a later stage's expression needs them."""
    later = ("household", "results", "list")
    expressions = [each.sql for each in settings.all_expressions() if each.sees in later]
    # An idle run asks this too, so it looks at words rather than parse.
    words = set(re.findall(r"\w+", " ".join(expressions).lower()))
    words -= {name.lower() for name in (*FIXED, *LINES, *settings.features)}
    return [name for name in own_fields(settings, "household") if name.lower() in words]
