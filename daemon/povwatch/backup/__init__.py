"""A workspace as one zip archive, and back."""

from pathlib import Path

from povwatch.status import DAEMON_FILE
from povwatch.workspace import Workspace

MANIFEST = "povwatch-backup.json"
"""The store's format, and each file's exact time and mode, which zip would round or lose."""


def workspace_parts(workspace: Workspace) -> list[Path]:
    """The files and folders that belong together, the settings first. The inbox is apart."""
    state = [
        path
        for path in sorted(workspace.state.glob("*"))
        if path.suffix != ".lock" and path.name not in ("spill", DAEMON_FILE)
    ]
    folders = [workspace.archive, workspace.rejected, workspace.out]
    parts = [workspace.settings_file, workspace.published, *folders, *state]
    return [part for part in parts if part.exists()]


def files_under(*parts: Path) -> list[Path]:
    return [path for part in parts for path in [part, *sorted(part.rglob("*"))] if path.is_file()]
