"""Files that are whole or absent, and closed to other users."""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def draft_of(target: Path) -> Path:
    """One name per target, so that drafts left by killed runs cannot pile up."""
    return target.with_name(f".{target.name}.draft")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields a draft to fill, which then takes the target's place in one step."""
    draft = draft_of(target)
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(target: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    with replacing(target) as draft, draft.open("wb") as file:
        # One write of a large export took several times as long as these pieces.
        shutil.copyfileobj(io.BytesIO(data), file)
