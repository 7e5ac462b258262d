"""Safe names for township folders, and their replacement as a whole."""

import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from povwatch.digests import digest
from povwatch.files import private_folder
from povwatch.workspace import Workspace

Township = tuple[str | None, str | None]
"""Its county and its own name."""

PAGE, WORKBOOK, SHEETS, SUMMARY = "index.html", "visits.xlsx", "visit-sheets.html", "summary.txt"
_LONGEST = 60
_UNSAFE = re.compile(r"[^\w .,()（）·'&+-]|^[ .-]|[ .]$|\.(?=html$|xlsx$)", re.IGNORECASE)
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def township_folders(townships: Sequence[Township]) -> dict[Township, str]:
    """Each township's folder under `out/`, distinct even where letter case is ignored."""
    counties = {county for county, _ in townships}
    parents = _folder_names(counties)
    folders = {}
    for county in counties:
        names = _folder_names([name for parent, name in townships if parent == county])
        for township, name in names.items():
            folders[county, township] = name if counties == {None} else f"{parents[county]}/{name}"
    return folders


def _folder_names(names: Collection[str | None]) -> dict[str | None, str]:
    nameless = "all" if len(names) == 1 else "unassigned"
    safe = {name: _UNSAFE.sub("_", name or nameless)[:_LONGEST] for name in names}
    safe = {name: f"_{text}" if _DEVICE.match(text) else text for name, text in safe.items()}
    uses = Counter(map(_folded, safe.values()))
    return {
        name: text
        if text == (name or nameless) and uses[_folded(text)] == 1
        else f"{text}-{digest(name)[:8]}"
        for name, text in safe.items()
    }


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def replace_folder(workspace: Workspace, folder: str, files: Mapping[str, bytes]) -> None:
    draft, target = workspace.out / ".draft", workspace.out / folder
    shutil.rmtree(draft, ignore_errors=True)
    private_folder(draft)
    # The page goes last, so that a workbook younger than it is one that somebody saved.
    for name in sorted(files, key=lambda name: name == PAGE):
        (draft / name).touch(0o600)
        (draft / name).write_bytes(files[name])
    if target.exists():
        _discard(workspace, target)
    private_folder(target.parent)
    draft.rename(target)


def untouched_lists(workspace: Workspace, folder: str) -> dict[str, bytes]:
    """The folder's sheets and workbook, if they are there as they were written."""
    page, *lists = (workspace.out / folder / name for name in (PAGE, SHEETS, WORKBOOK))
    if all(path.exists() for path in (page, *lists)) and not any(map(_was_saved, lists)):
        return {path.name: path.read_bytes() for path in lists}
    return {}


def _was_saved(path: Path) -> bool:
    page = path.with_name(PAGE)
    return path.exists() and page.exists() and path.stat().st_mtime > page.stat().st_mtime


def remove_other_folders(workspace: Workspace, wanted: Collection[str]) -> None:
    """Removes the reports of townships that were renamed, merged or withdrawn."""
    out = workspace.out
    for summary in [*out.glob(f"*/*/{SUMMARY}"), *out.glob(f"*/{SUMMARY}")]:
        folder = summary.parent
        if folder.relative_to(out).as_posix() not in wanted and (folder / SHEETS).exists():
            _discard(workspace, folder)
            if folder.parent != out and not any(folder.parent.iterdir()):
                folder.parent.rmdir()


def _discard(workspace: Workspace, folder: Path) -> None:
    """Visit results that somebody typed into the workbook where it lay go to the inbox."""
    workbook = folder / WORKBOOK
    if _was_saved(workbook):
        shutil.move(workbook, workspace.inbox / f"visits-{digest(workbook.read_bytes())}.xlsx")
    old = workspace.out / ".old"
    shutil.rmtree(old, ignore_errors=True)
    shutil.rmtree(folder.rename(old))
