"""Reads `povwatch.toml` over its profile, and names the key of whatever is wrong."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from povwatch.errors import UsageError
from povwatch.resources import PROFILES
from povwatch.settings.model import Settings

Table = dict[str, Any]


def load_settings(path: Path) -> Settings:
    try:
        return parse_settings(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise UsageError("settings.absent", path=path) from None
    except UnicodeDecodeError:
        raise UsageError("settings.not_utf8", path=path) from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError("settings.not_toml", path=path, detail=error) from None


def parse_settings(text: str) -> Settings:
    own = tomllib.loads(text)
    table = _merged(_profile(own["profile"]) if "profile" in own else {}, own)
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        raise _first_fault(error, table) from None


def _profile(name: object) -> Table:
    known = sorted(path.stem for path in PROFILES.glob("*.toml"))
    if name not in known:
        raise UsageError("settings.unknown_profile", name=name, known=", ".join(known))
    return tomllib.loads((PROFILES / f"{name}.toml").read_text(encoding="utf-8"))


def _merged(base: Table, own: Table, depth: int = 0) -> Table:
    merged = dict(base)
    for key, value in own.items():
        inherited = base.get(key)
        # Deeper down, as in `blank = false`, false is a value like any other.
        is_entry = isinstance(inherited, dict) or (depth == 1 and isinstance(inherited, str | list))
        is_year = depth == 2 and key.isdigit() and key in base
        if value is False and (is_entry or is_year):
            del merged[key]
        elif key == "headers" and isinstance(inherited, list) and isinstance(value, list):
            merged[key] = inherited + value
        elif isinstance(inherited, dict) and isinstance(value, dict) and _alike(inherited, value):
            merged[key] = _merged(inherited, value, depth + 1)
        else:
            merged[key] = value
    return merged


def _alike(inherited: Table, own: Table) -> bool:
    """A relative line and a line by year are different forms, which cannot be mixed."""
    return ("median_share" in inherited) == ("median_share" in own)


def _first_fault(error: ValidationError, table: Table) -> UsageError:
    # Of a union's branches, the one that got deepest is the one that the user meant.
    faults = error.errors()
    fault = max(
        (fault for fault in faults if fault["loc"][:2] == faults[0]["loc"][:2]),
        key=lambda fault: len(_written_key(fault["loc"], table)),
    )
    key = _written_key(fault["loc"], table)
    if fault["type"] == "extra_forbidden":
        return UsageError("settings.unknown_key", key=".".join(key))
    if fault["type"] == "missing":
        return UsageError("settings.missing_key", key=".".join([*key, str(fault["loc"][-1])]))
    detail = fault["msg"].removeprefix("Value error, ")
    return UsageError("settings.bad_value", key=".".join(key), detail=detail)


def _written_key(location: tuple[Any, ...], table: Table) -> list[str]:
    """The location as the user wrote it, without pydantic's names for union branches."""
    key: list[str] = []
    node: Any = table
    for part in location:
        if (isinstance(node, dict) and part in node) or (
            isinstance(node, list) and isinstance(part, int)
        ):
            key.append(str(part))
            node = node[part]
    return key
