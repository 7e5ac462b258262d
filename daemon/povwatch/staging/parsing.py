"""Reads a SQL expression with DuckDB's own parser, to see what it names and what it does."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import duckdb

from povwatch.database import Database, literal

Node = dict[str, Any]

# Each of these could reach past the household's own declared fields.
_REFUSED = {"SUBQUERY", "STAR", "WINDOW", "POSITIONAL_REFERENCE", "PARAMETER"}
_COUNTS = {"count", "count_star"}


@dataclass(frozen=True)
class Parsed:
    names: frozenset[str]
    """In lower case, as DuckDB compares them."""
    required: frozenset[str]
    """The names that stand outside any `coalesce`, so that nothing takes their place."""
    counts: bool
    reaches_out: bool


_seen: dict[str, Parsed] = {}


def bracketed(sql: str) -> str:
    """The expression as one term, even if it ends in a comment."""
    return f"({sql}\n)"


def parse(db: Database, sql: str) -> Parsed:
    if sql not in _seen:
        # Parsing it bare as well refuses text that closes our bracket and opens its own.
        _tree(db, sql)
        nodes = list(_walk(_tree(db, bracketed(sql))))
        _seen[sql] = Parsed(
            names=frozenset(name for node, _ in nodes for name in _names(node)),
            required=frozenset(name for node, spare in nodes if not spare for name in _names(node)),
            counts=any(node.get("function_name") in _COUNTS for node, _ in nodes),
            reaches_out=any(node.get("class") in _REFUSED for node, _ in nodes),
        )
    return _seen[sql]


def _tree(db: Database, sql: str) -> Node:
    tree: Node = json.loads(db.value(f"select json_serialize_sql({literal(f'select {sql}')})"))
    if tree["error"]:
        raise duckdb.ParserException(tree["error_message"])
    return tree


def _walk(node: object, spare: bool = False) -> Iterator[tuple[Node, bool]]:
    """Every node, with whether a `coalesce` encloses it."""
    if isinstance(node, dict):
        yield node, spare
        yield from _walk(list(node.values()), spare or node.get("type") == "OPERATOR_COALESCE")
    elif isinstance(node, list):
        for child in node:
            yield from _walk(child, spare)


def _names(node: Node) -> list[str]:
    # In `health.contains('x')`, the parser takes the column for a schema.
    names = node.get("column_names") or [node.get("schema")]
    return [name.lower() for name in names if name]
