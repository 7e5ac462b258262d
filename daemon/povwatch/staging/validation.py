"""Tries every expression in the settings on blank rows, so that a fault stops the run early."""

import duckdb

from povwatch.database import Database, identifier
from povwatch.errors import UsageError
from povwatch.settings import Settings
from povwatch.settings.base import Expression
from povwatch.settings.weights import check_measure
from povwatch.staging.evaluation import division_by_zero_unknown, evaluation, needs_members
from povwatch.staging.parsing import bracketed, parse
from povwatch.staging.scopes import (
    BOOKKEEPING,
    FIXED,
    LINES,
    RESULTS,
    Columns,
    named,
    own_fields,
    typed,
)

_NUMBERS = {"float", "double", "decimal", "boolean"} | {
    sign + kind
    for sign in ("", "u")
    for kind in ("tinyint", "smallint", "integer", "bigint", "hugeint")
}
_ACCEPTED = {"flag": {"boolean"}, "number": _NUMBERS, "text": {"varchar", "enum"}}
_AGGREGATING = ("members", "household", "private")
_OWN_COLUMNS = {*FIXED, *LINES, *BOOKKEEPING} - {"income", "size"}


def validate_expressions(settings: Settings) -> None:
    """Raises a `UsageError` that names the key of the first fault."""
    _check_names(settings)
    check_measure(settings)
    with Database() as db, division_by_zero_unknown(db):
        db.execute("set enable_external_access = false; set threads = 1")
        trial = _Trial(db, settings)
        # Features come first, since the others' meaning depends on their types.
        for expression in sorted(settings.all_expressions(), key=lambda e: e.sees != "members"):
            try:
                trial.check(expression)
            except duckdb.Error as error:
                detail = " ".join(str(error).split("\n\nLINE")[0].split("\n\tCand")[0].split())
                raise UsageError("staging.bad_sql", key=expression.key, detail=detail) from None


def _check_names(settings: Settings) -> None:
    seen = set(_OWN_COLUMNS)
    for name, feature in settings.features.items():
        if name.lower() in seen and not (name == "weight" and feature.sql is None):
            raise UsageError("staging.reserved", key=f"features.{name}")
        seen.add(name.lower())
    for name, field in settings.fields.items():
        if name.lower() in (*LINES, *BOOKKEEPING):
            raise UsageError("staging.reserved", key=f"fields.{name}")
        if name in FIXED and field.private:
            raise UsageError("staging.always_published", key=f"fields.{name}")


class _Trial:
    def __init__(self, db: Database, settings: Settings) -> None:
        self.db, self.settings = db, settings
        self.features: Columns = {}
        self.tables: dict[str, str] = {}
        self.members = own_fields(settings, "person", private=True)
        db.execute(f"create table person_rows as {_blank_row(FIXED | typed(settings.fields))}")

    def check(self, expression: Expression) -> None:
        key, sql = expression.key, expression.sql
        if parse(self.db, sql).reaches_out:
            raise UsageError("staging.reaches_out", key=key)
        columns = self._columns(expression)
        self._check_mentions(expression)
        table = self._table(columns)
        if needs_members(self.db, sql, table) and expression.sees in _AGGREGATING:
            query = self._aggregating(expression, table)
        else:
            query = f"select {bracketed(sql)} from {table} where {bracketed(sql)} is null or true"
        result = self.db.connection.sql(query)
        kind = result.types[-1].id
        result.fetchall()
        if expression.gives != "anything" and kind not in _ACCEPTED[expression.gives]:
            raise UsageError(f"staging.must_give.{expression.gives}", key=key, kind=kind)
        if expression.sees == "members":
            self.features[key.removeprefix("features.")] = (
                "boolean" if kind == "boolean" else "double"
            )

    def _aggregating(self, expression: Expression, table: str) -> str:
        db, sql = self.db, expression.sql
        query = evaluation(db, {"value": sql}, table, self.members)
        personal = named(db, [sql], self.members)
        try:
            db.connection.sql(query)
        except duckdb.BinderException as error:
            if personal and "GROUP BY" in str(error):
                raise UsageError(
                    "staging.not_aggregated", key=expression.key, field=personal[0]
                ) from None
            raise
        if not personal and not parse(db, sql).counts:
            raise UsageError("staging.nothing_personal", key=expression.key)
        return query

    def _columns(self, expression: Expression) -> Columns:
        settings, sees = self.settings, expression.sees
        if sees == "person":
            return FIXED | typed(settings.fields)
        columns = FIXED | LINES | own_fields(settings, "household", private=sees == "private")
        if sees != "members":
            columns |= self.features
        if sees == "results":
            columns |= RESULTS
        if sees == "list":
            columns |= typed(settings.lists[expression.key.split(".")[1]].fields)
        return columns

    def _check_mentions(self, expression: Expression) -> None:
        key, lines = expression.key, self.settings.lines
        if expression.sees not in ("private", "person"):
            private = [name for name, field in self.settings.fields.items() if field.private]
            for name in named(self.db, [expression.sql], private):
                raise UsageError("staging.private", key=key, field=name)
        if expression.sees == "results":
            own = [*self.settings.fields, *self.settings.features]
            # A field named `state` is the recorded state, or a province that no rule would mean.
            for name in named(self.db, [expression.sql], own):
                if name.lower() in RESULTS.keys() - {"state"}:
                    raise UsageError("staging.ambiguous", key=key, name=name)
        if key in ("features.income", "features.size") and named(self.db, [expression.sql], LINES):
            raise UsageError("staging.reserved", key=key)
        # Where a profile's checks meet a workspace without lines, they just find nothing.
        if key.startswith(("features.", "deprivations.")):
            for line in named(self.db, [expression.sql], LINES):
                if lines.poverty is None and (line == "poverty_line" or lines.monitoring is None):
                    raise UsageError("staging.no_line", key=key, line=line)

    def _table(self, columns: Columns) -> str:
        row = _blank_row(columns)
        if row not in self.tables:
            self.tables[row] = f"household_{len(self.tables)}"
            self.db.execute(f"create table {self.tables[row]} as {row}")
        return self.tables[row]


def _blank_row(columns: Columns) -> str:
    return "select " + ", ".join(f"null::{kind} as {identifier(n)}" for n, kind in columns.items())
