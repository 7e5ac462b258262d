"""Where the SQL, templates and translations are, in a wheel or in a checkout."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
_FILES = PACKAGE / "_files" if (PACKAGE / "_files").is_dir() else PACKAGE.parents[1]
SQL = _FILES / "sql"
TEMPLATES = _FILES / "reports"
PROFILES = PACKAGE / "profiles"


@cache
def sql_text(name: str) -> str:
    """The text of `sql/<name>.sql`."""
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")


@cache
def code_version() -> str:
    """A digest of everything that shapes a result, so that an upgrade reruns the stages."""
    digest = hashlib.sha256()
    for path in sorted([*PACKAGE.rglob("*.py"), *SQL.rglob("*.sql"), *TEMPLATES.rglob("*.*")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
