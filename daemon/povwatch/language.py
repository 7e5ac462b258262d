"""Finds the workspace's language without reading its settings, which is slow and may fail."""

import re
from pathlib import Path

from povwatch.messages import Language
from povwatch.resources import PROFILES


def language_of(path: Path) -> Language:
    """The language in which to say what is wrong, even with this very file."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if named := re.search(r"^\W*profile\W+([\w-]+)", text, re.MULTILINE):
        profile = PROFILES / f"{named[1]}.toml"
        text += "\n" + profile.read_text(encoding="utf-8") if profile.is_file() else ""
    stated = re.search(r"^[^\w#]*language\W+(\w+)", text, re.MULTILINE)
    return "zh" if stated and stated[1] == "zh" else "en"
