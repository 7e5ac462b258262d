"""Restores a backup. Nothing in the workspace moves until the whole archive has been read."""

import json
import os
import shutil
import tempfile
import zlib
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from povwatch.backup import MANIFEST, files_under, workspace_parts
from povwatch.errors import PovwatchError, UsageError
from povwatch.files import private_folder
from povwatch.pipeline.opening import workspace_lock
from povwatch.serve.presence import sole_daemon
from povwatch.store import MIGRATIONS
from povwatch.workspace import Workspace


def restore(workspace: Workspace, source: Path) -> Path | None:
    """Gives the folder where what was replaced now lies, if anything was."""
    if not source.is_file():
        raise UsageError("backup.absent", path=source)
    unpacked = workspace.root / ".restoring"
    with sole_daemon(workspace), workspace_lock(workspace):
        shutil.rmtree(unpacked, ignore_errors=True)
        try:
            _unpack(source, private_folder(unpacked))
            return _swap_in(workspace, unpacked)
        finally:
            shutil.rmtree(unpacked, ignore_errors=True)


def _unpack(source: Path, folder: Path) -> None:
    try:
        with ZipFile(source) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["store_format"] > len(list(MIGRATIONS.iterdir())):
                raise PovwatchError("backup.newer", path=source)
            needed = sum(member.file_size for member in archive.infolist())
            if needed > shutil.disk_usage(folder).free:
                raise PovwatchError("backup.no_room", path=source, needed=needed // 10**6 + 1)
            for name, entry in manifest["files"].items():
                path = (folder / name).resolve()
                if not path.is_relative_to(folder):
                    raise ValueError(name)
                private_folder(path.parent)
                with archive.open(entry["member"]) as packed, path.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                    file.flush()
                    os.fsync(file.fileno())
                path.chmod(entry["mode"] & 0o660)
                os.utime(path, ns=(entry["time"], entry["time"]))
    except (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError):
        raise PovwatchError("backup.damaged", path=source) from None


def _swap_in(workspace: Workspace, unpacked: Path) -> Path | None:
    """The settings leave first and arrive last, so a workspace caught halfway refuses to run."""
    names = [path.relative_to(unpacked) for path in files_under(unpacked)]
    names.sort(key=lambda name: workspace.root / name == workspace.settings_file)
    own = files_under(*workspace_parts(workspace))
    clashing = [workspace.root / name for name in names if (workspace.root / name).exists()]
    aside = None
    if replaced := list(dict.fromkeys(own + clashing)):
        prefix = f"before-restore-{datetime.now():%Y%m%d}-"
        aside = Path(tempfile.mkdtemp(prefix=prefix, dir=workspace.root))
        for path in replaced:
            _move(path, aside / path.relative_to(workspace.root))
    for name in names:
        _move(unpacked / name, workspace.root / name)
    return aside


def _move(source: Path, target: Path) -> None:
    private_folder(target.parent)
    shutil.move(source, target)
