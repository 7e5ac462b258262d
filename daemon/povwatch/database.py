"""A thin layer over one DuckDB connection, which runs the files under `sql/`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from povwatch.errors import PovwatchError
from povwatch.resources import sql_text
from povwatch.workspace import Workspace

if TYPE_CHECKING:
    import polars as pl

BATCH_ROWS = 61_440
"""Half of DuckDB's usual row group, so that one year's export keeps every core at work."""

Row = dict[str, Any]
Parameters = Sequence[object] | Mapping[str, object]


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


class _ArrowStream:
    """Hides that a frame is polars', which DuckDB would read through pyarrow."""

    def __init__(self, frame: "pl.DataFrame") -> None:
        self.frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        import polars as pl

        # DuckDB gives each batch to one thread.
        batches = list(self.frame.iter_slices(BATCH_ROWS)) or [self.frame]
        rows = pl.concat([batch.to_struct() for batch in batches], rechunk=False)
        return rows.__arrow_c_stream__(requested_schema)


class Database:
    """Starts in memory; `attach` brings files in."""

    def __init__(self, beside: "Database | None" = None) -> None:
        """`beside` another, it shares files, but no temporary table, variable or transaction."""
        self._is_abandoned = False
        if beside:
            self.connection: duckdb.DuckDBPyConnection = beside.connection.cursor()
            self.execute(f"use {beside.value('select current_database()')}")
        else:
            self.connection = duckdb.connect(config={"autoinstall_known_extensions": False})
        self.execute("set enable_progress_bar = false")

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def abandon(self) -> None:
        """Stops the thread that works with it, at its next statement."""
        self._is_abandoned = True

    def attach(self, path: Path, name: str, options: str = "") -> None:
        self.execute(f"attach {literal(path)} as {name} {options and f'({options})'}")

    def execute(self, sql: str, parameters: Parameters = ()) -> None:
        if self._is_abandoned:
            raise KeyboardInterrupt
        self.connection.execute(sql, parameters).fetchall()

    def query(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        result = self.connection.execute(sql, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first cell of the result, or None without one."""
        rows = self.connection.execute(sql, parameters).fetchall()
        return rows[0][0] if rows else None

    def query_frame(self, sql: str) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(self.connection.sql(sql))

    def set(self, **variables: object) -> None:
        """Sets what the SQL files read with `getvariable`."""
        for name, value in variables.items():
            self.execute(f"set variable {name} = ?", [value])

    def run(self, file: str, **parameters: object) -> None:
        """Runs a file of statements, whose `$name`s are the parameters."""
        self.execute(sql_text(file), parameters)

    def rows(self, file: str, **parameters: object) -> list[Row]:
        return self.query(sql_text(file), parameters)

    def frame(self, file: str) -> "pl.DataFrame":
        return self.query_frame(sql_text(file))

    def view(self, file: str) -> None:
        """Makes the file's SELECT a temporary view, named after the file."""
        self.execute(f"create or replace temp view {Path(file).name} as\n{sql_text(file)}")

    def temp(self, file: str) -> None:
        """Makes the file's SELECT a temporary table, named after the file."""
        self.execute(f"create or replace temp table {Path(file).name} as\n{sql_text(file)}")

    def fill(self, file: str) -> None:
        """Inserts the file's SELECT into the relation named after the file."""
        self.execute(f"insert into {Path(file).name} by name\n{sql_text(file)}")

    def register(self, name: str, frame: "pl.DataFrame") -> None:
        """Copies a frame into a temporary table: a stream could be scanned only once."""
        self._load(f"create or replace temp table {name} as", frame)

    def fill_from(self, relation: str, frame: "pl.DataFrame") -> None:
        self._load(f"insert into {relation} by name", frame)

    def _load(self, statement: str, frame: "pl.DataFrame") -> None:
        import polars as pl

        # DuckDB cannot scan a column that has no type, as one of all None does.
        stream = _ArrowStream(frame.cast({pl.Null: pl.String}))
        self.connection.register("incoming_frame", stream)
        self.execute(f"{statement} select * from incoming_frame")
        self.connection.unregister("incoming_frame")
        # An open transaction holds on to the dropped view, and through it to the rows.
        stream.frame = frame.clear()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. DuckDB lets one transaction write to one attached file."""
        self.execute("begin")
        try:
            yield
        except BaseException:
            self.execute("rollback")
            raise
        self.execute("commit")

    @contextmanager
    def in_any_order(self) -> Iterator[None]:
        """Lets threads insert side by side, for rows whose order nothing relies on."""
        self.execute("set preserve_insertion_order = false")
        try:
            yield
        finally:
            self.execute("reset preserve_insertion_order")

    def drop_scratch(self) -> None:
        """Drops the temporary tables and views, so that no stage leans on another's."""
        for row in self.rows("pipeline/scratch"):
            self.execute(f"drop {row['kind']} temp.{identifier(row['name'])}")


def open_published(workspace: Workspace) -> Database:
    """The published database, read-only and unable to touch any other file."""
    if not workspace.published.exists():
        raise PovwatchError("core.nothing_published", path=workspace.published)
    db = Database()
    db.attach(workspace.published, "povwatch", "read_only")
    db.execute("use povwatch; set enable_external_access = false; set lock_configuration = true")
    return db
