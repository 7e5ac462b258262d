"""A copy of the last settings that worked, for when an edit breaks them."""

from contextlib import suppress
from copy import copy

from povwatch.errors import UsageError
from povwatch.files import write_atomically
from povwatch.settings import Settings, load_settings
from povwatch.workspace import Workspace


def on_last_good(workspace: Workspace) -> Workspace:
    """The same workspace, with the copy as its settings."""
    fallback = copy(workspace)
    fallback.settings_file = workspace.state / "last-good.toml"
    return fallback


def usable_settings(workspace: Workspace) -> Settings:
    try:
        return load_settings(workspace.settings_file)
    except UsageError:
        fallback = on_last_good(workspace).settings_file
        if not fallback.exists():
            raise
        return load_settings(fallback)


def settings_bytes(workspace: Workspace) -> bytes | None:
    try:
        return workspace.settings_file.read_bytes()
    except OSError:
        return None


def keep_as_good(workspace: Workspace, tried: bytes | None) -> None:
    """Keeps what was `tried`, unless the file changed while it was being tried."""
    fallback = on_last_good(workspace)
    if tried is not None and settings_bytes(workspace) == tried != settings_bytes(fallback):
        with suppress(OSError):
            write_atomically(fallback.settings_file, tried)
