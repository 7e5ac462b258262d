"""The draft of the next published database, most of which is written while the stages work."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Thread

from povwatch.files import draft_of

_MODE = 0o640
_PIECE = 256 * 1024
_FLUSH_EVERY = 64 * _PIECE  # One long flush would hold up the stages' own commits.


class NextCopy:
    """Begins as the last copy, of which a run changes little. Its result never rests on that."""

    def __init__(self, published: Path) -> None:
        self._published, self._draft = published, draft_of(published)
        self._head_start: Thread | None = None

    def __enter__(self) -> "NextCopy":
        self._discard()
        return self

    def __exit__(self, *_: object) -> None:
        self._wait()
        self._discard()

    def begin(self) -> None:
        """Returns at once, and does nothing when called again."""
        if self._head_start is None:
            self._head_start = Thread(target=self._copy_the_last)
            self._head_start.start()

    def finish(self, source: Path) -> Path:
        """The draft, on disk and equal to `source` in every byte."""
        self._wait()
        self._match(source)
        return self._draft

    def _copy_the_last(self) -> None:
        try:
            self._match(self._published)
        except OSError:
            # After a failed write, what reads back need not be what is on the disk.
            self._discard()

    def _match(self, source: Path) -> None:
        self._draft.touch(_MODE)
        with source.open("rb") as wanted, self._draft.open("rb+") as draft:
            written = 0
            while piece := wanted.read(_PIECE):
                start = draft.tell()
                if draft.read(len(piece)) != piece:
                    draft.seek(start)
                    written += draft.write(piece)
                    if written % _FLUSH_EVERY == 0:
                        os.fsync(draft.fileno())
            draft.truncate(wanted.tell())
            draft.flush()
            os.fsync(draft.fileno())

    def _wait(self) -> None:
        if self._head_start:
            self._head_start.join()

    def _discard(self) -> None:
        with suppress(OSError):
            self._draft.unlink()
