"""Short fingerprints that tell whether something changed."""

import hashlib

from pydantic_core import to_json


def digest(*parts: object) -> str:
    return hashlib.sha256(to_json(parts, fallback=str, bytes_mode="hex")).hexdigest()[:16]
