"""`povwatch query`: runs an analyst's SQL on the published database."""

import sys
from pathlib import Path

import duckdb

from povwatch.database import identifier, open_published
from povwatch.errors import UsageError
from povwatch.files import replacing
from povwatch.query.files import SAVERS
from povwatch.query.text import PRINTERS
from povwatch.workspace import Workspace


def answer(workspace: Workspace, sql: str, form: str, output: Path | None) -> None:
    if output and output.suffix.lower() not in SAVERS:
        raise UsageError("query.unknown_suffix", path=output, known=", ".join(SAVERS))
    with open_published(workspace) as db:
        try:
            result = db.connection.sql(sql) if sql.strip() else None
            if result is None:
                raise UsageError("query.no_result")
            if output:
                _save(result, output)
            else:
                PRINTERS[form](_plain(result), sys.stdout)
        except duckdb.Error as error:
            raise UsageError("query.failed", detail=error) from None


def _save(result: duckdb.DuckDBPyRelation, output: Path) -> None:
    try:
        with replacing(output) as draft:
            SAVERS[output.suffix.lower()](_plain(result), draft)
    except OSError as error:
        raise UsageError("query.cannot_save", path=output, detail=error.strerror) from None


def _plain(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """Gives each column a name of its own, and turns to text the types that Python lacks."""
    names: list[str] = []
    columns = []
    for position, (name, kind) in enumerate(zip(result.columns, result.types, strict=True), 1):
        while name.lower() in map(str.lower, names):
            name += "_"
        names.append(name)
        cast = "::varchar" if kind.id in ("timestamp with time zone", "interval") else ""
        columns.append(f"#{position}{cast} as {identifier(name)}")
    return result.project(", ".join(columns))
