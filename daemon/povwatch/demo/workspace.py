"""Sets up a workspace around the synthetic county."""

import hashlib
import os
import shutil
import time
from pathlib import Path
from typing import Any

from povwatch.demo.county import County, write_county
from povwatch.demo.policy import MONITORING_LINES
from povwatch.errors import UsageError
from povwatch.intake.archive import RECEIPTS
from povwatch.messages import Language
from povwatch.pipeline.opening import workspace_lock
from povwatch.workspace import Workspace

MAP_FILE = "map.geojson"
_SETTINGS = """\
# A made-up county, written by `povwatch demo`.
profile = "china-registry"
language = "{language}"
synthetic = true

[lines.monitoring]
{lines}

[reports]
map = "{map}"
"""


def demo_settings(language: str) -> str:
    lines = "\n".join(f"{year} = {line}" for year, line in MONITORING_LINES.items())
    return _SETTINGS.format(language=language, lines=lines, map=MAP_FILE)


def make_demo(
    workspace: Workspace, households: int, *, language: Language = "en", **options: Any
) -> County:
    """Leaves the settings, the map and a full inbox; `options` go to `write_county`."""
    _clear_earlier_demo(workspace)
    workspace.prepare()
    workspace.settings_file.write_text(demo_settings(language), encoding="utf-8")
    county = write_county(workspace.inbox, households, language=language, **options)
    county.places.write_map(workspace.root / MAP_FILE)
    # The files are whole, so intake need not wait for them to settle.
    an_hour_ago = time.time() - 3600
    for path in county.files:
        os.utime(path, (an_hour_ago, an_hour_ago))
    _ledger(workspace).write_text("\n".join(sorted(map(_digest, county.files))))
    return county


def _clear_earlier_demo(workspace: Workspace) -> None:
    """Starts anew only where nothing but the demo's own work would be lost."""
    root = workspace.root
    if not root.exists() or (root.is_dir() and all(path.is_dir() for path in root.rglob("*"))):
        return
    if not _is_untouched_demo(workspace):
        raise UsageError("setup.demo_folder_in_use", folder=root)
    with workspace_lock(workspace):
        for folder in (workspace.inbox, workspace.archive, workspace.out):
            shutil.rmtree(folder)
    shutil.rmtree(workspace.state)
    workspace.published.unlink(missing_ok=True)


def _is_untouched_demo(workspace: Workspace) -> bool:
    if not (_ledger(workspace).is_file() and workspace.settings_file.is_file()):
        return False
    ours = set(_ledger(workspace).read_text().split())
    receipts = workspace.archive / RECEIPTS
    files = [*workspace.inbox.rglob("*"), *workspace.archive.rglob("*")]
    settings = workspace.settings_file.read_text(encoding="utf-8", errors="replace")
    return settings in (demo_settings("en"), demo_settings("zh")) and all(
        _digest(path) in ours for path in files if path.is_file() and path.parent != receipts
    )


def _ledger(workspace: Workspace) -> Path:
    return workspace.state / "demo_files.txt"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
