"""File names: which to pass over, how to show them, and how to keep them apart."""

import os
import re
from itertools import chain, count
from pathlib import Path

# Lock files, unfinished downloads, and what file managers leave behind.
_DEBRIS = re.compile(
    r"(~\$|\.).*|.*(\.(tmp|part|partial|filepart|crdownload|download|lnk)|~|:zone\.identifier)"
    r"|thumbs\.db|desktop\.ini|__macosx",
    re.IGNORECASE | re.DOTALL,
)


def is_debris(name: str) -> bool:
    return bool(_DEBRIS.fullmatch(name))


def readable(name: bytes | str) -> str:
    """A name as text on one line, even if a Chinese Windows wrote it."""
    raw = os.fsencode(name)
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        text = raw.decode("gb18030", "replace")
    return re.sub(r"[\x00-\x1f]", " ", text)


def shortened(name: str) -> str:
    """Leaves room for a prefix and a suffix within the file system's 255 bytes."""
    return name if len(os.fsencode(name)) <= 200 else name[:30] + name[-20:]


def unused(folder: Path, name: str) -> Path:
    first = folder / shortened(name)
    others = (first.with_stem(f"{first.stem} ({number})") for number in count(2))
    # The name of its note must not be that of another rejected file, which has a note in turn.
    return next(
        path
        for path in chain([first], others)
        if not (path.exists() or path.with_name(f"{path.name}.txt.txt").exists())
    )
