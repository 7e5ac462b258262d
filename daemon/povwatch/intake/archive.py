"""Where files go from the inbox: `archive/` with their receipts, or `rejected/`."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from povwatch.files import private_folder, write_atomically
from povwatch.intake.names import shortened, unused
from povwatch.workspace import Workspace

RECEIPTS = "receipts"


def sha256_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def archived(workspace: Workspace, sha256: str) -> Path | None:
    return next(iter(sorted((workspace.archive / sha256[:16]).glob("[!.]*"))), None)


def keep(workspace: Workspace, name: str, data: bytes, sha256: str) -> None:
    """A folder is named for its file's bytes, so doing this twice does no harm."""
    kept = archived(workspace, sha256)
    if kept is None or sha256_of(kept.read_bytes()) != sha256:
        folder = private_folder(workspace.archive / sha256[:16])
        write_atomically(kept or folder / shortened(name), data)


def write_receipt(workspace: Workspace, extract_id: int, name: str, text: str) -> Path:
    folder = private_folder(workspace.archive / RECEIPTS)
    for orphan in folder.glob(f"{extract_id:05d} *"):  # Left by a run that was killed.
        orphan.unlink()
    path = folder / f"{extract_id:05d} {shortened(name)}.txt"
    _write_for_notepad(path, text)
    return path


def reject(workspace: Workspace, file: Path, explanation: str) -> Path:
    """Moves a file to `rejected/`, and gives the note beside it."""
    target = unused(workspace.rejected, file.name)
    note = target.with_name(f"{target.name}.txt")
    _write_for_notepad(note, explanation)
    shutil.move(file, target)
    if not target.is_symlink():
        with suppress(OSError):  # It may be another user's; the folder is closed in any case.
            target.chmod(0o600)
    return note


def _write_for_notepad(path: Path, text: str) -> None:
    write_atomically(path, f"{text}\n".encode("utf-8-sig"))
