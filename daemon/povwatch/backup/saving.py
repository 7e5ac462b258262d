"""Writes a backup, while no run can change the workspace."""

import json
import time
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from povwatch.backup import MANIFEST, files_under, workspace_parts
from povwatch.errors import PovwatchError, UsageError
from povwatch.files import replacing
from povwatch.pipeline.opening import workspace_lock
from povwatch.settings import load_settings
from povwatch.store import MIGRATIONS
from povwatch.workspace import Workspace

SETTLE_SECONDS = 2


def back_up(workspace: Workspace, target: Path) -> tuple[int, list[str]]:
    """Gives the number of files saved, and the inbox files left out because they still grow."""
    if not workspace.settings_file.exists():
        raise UsageError("settings.absent", path=workspace.settings_file)
    _check_target(workspace, target.resolve())
    with workspace_lock(workspace):
        waiting, growing = _inbox_files(workspace)
        files = {*files_under(*workspace_parts(workspace), *_named_files(workspace)), *waiting}
        try:
            _write(workspace, sorted(files), target)
        except OSError as error:
            raise PovwatchError("backup.not_written", path=target, detail=error) from None
    return len(files), [path.name for path in growing]


def _write(workspace: Workspace, files: list[Path], target: Path) -> None:
    entries = {}
    with (
        replacing(target) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        for path in files:
            name, facts = path.relative_to(workspace.root).as_posix(), path.stat()
            # A name that is not valid Unicode cannot be a zip member's, so the manifest keeps it.
            member = name.encode(errors="backslashreplace").decode()
            archive.write(path, member)
            entries[name] = {"member": member, "time": facts.st_mtime_ns, "mode": facts.st_mode}
        manifest = {"store_format": len(list(MIGRATIONS.iterdir())), "files": entries}
        archive.writestr(MANIFEST, json.dumps(manifest))


def _check_target(workspace: Workspace, target: Path) -> None:
    own = (workspace.inbox, workspace.archive, workspace.rejected, workspace.out, workspace.state)
    if target.is_dir() or not target.parent.is_dir() or any(map(target.is_relative_to, own)):
        raise UsageError("backup.bad_place", path=target)
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise UsageError("backup.would_overwrite", path=target)


def _is_backup(path: Path) -> bool:
    with suppress(BadZipFile), ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def _inbox_files(workspace: Workspace) -> tuple[list[Path], list[Path]]:
    """Those that are whole, and those still being copied: half a CSV would pass for whole."""

    def look() -> dict[Path, tuple[int, float]]:
        facts = {path: path.stat() for path in files_under(workspace.inbox)}
        return {path: (each.st_size, each.st_mtime) for path, each in facts.items()}

    before = look()
    if before:
        time.sleep(SETTLE_SECONDS)
    after = look()
    whole = [path for path in after if after[path] == before.get(path)]
    return whole, [path for path in after if path not in whole]


def _named_files(workspace: Workspace) -> list[Path]:
    """Files in the workspace that the settings name, but never the mail password."""
    try:
        settings = load_settings(workspace.settings_file)
    except UsageError:
        return []
    names = [settings.reports.map, settings.mail and settings.mail.ca_file]
    paths = [(workspace.root / name).resolve() for name in names if name]
    return [path for path in paths if path.is_relative_to(workspace.root)]
