"""Bytes to UTF-8."""

import codecs
import io
import re

from charset_normalizer import from_bytes

from povwatch.intake.refusal import Refused

SAMPLE = 1 << 18
CHUNK = 1 << 22
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def encoding_of(data: bytes) -> str:
    sample = _sample(data)
    # Codes and abbreviations look like noise to it, so it only ranks what decodes.
    best = from_bytes(sample, cp_isolation=_candidates(sample), threshold=1.0).best()
    if best is None:
        raise Refused("encoding")
    return best.encoding


def _candidates(sample: bytes) -> list[str]:
    """A short table has too few words to rank by, but its bytes rule most encodings out."""
    if sample.startswith(UTF16_MARKS):
        return ["utf_16"]
    if sample.decode(errors="ignore").encode() == sample:
        return ["utf_8"]
    runs = re.findall(rb"([a-z]?)([\x80-\xff]+)(?=([a-z]?))", sample)
    lone = sum(len(run) == 1 or bool(before and after) for before, run, after in runs)
    # Accents stand alone among ASCII letters; Chinese characters come as pairs of high bytes.
    return ["gb18030"] * (lone * 2 <= len(runs)) + ["cp1252"] * (lone * 10 > len(runs))


def _sample(data: bytes) -> bytes:
    """Whole lines, from the first that is not plain ASCII."""
    if len(data) <= SAMPLE:
        return data
    if data.startswith(UTF16_MARKS):
        return data[:SAMPLE].decode("utf-16", "ignore").encode("utf-16")
    first = None if data.isascii() else re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start()) + 1 if first else 0
    end = re.compile(rb"[\r\n]|\Z").search(data, min(start + SAMPLE, len(data)))
    return data[start : end.start() if end else None]


def as_utf8(data: bytes) -> bytes:
    """UTF-8 is passed on unchecked, since its readers check it as they go."""
    encoding = encoding_of(data)
    if encoding != "utf_8":
        decoder, recoded = codecs.getincrementaldecoder(encoding)(), io.BytesIO()
        try:
            for start in range(0, len(data), CHUNK):
                last = start + CHUNK >= len(data)
                recoded.write(decoder.decode(data[start : start + CHUNK], last).encode())
        except UnicodeError:
            raise Refused("encoding") from None
        data = recoded.getvalue()
    return data


def as_text(utf8: bytes) -> str:
    try:
        return utf8.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused("encoding") from None
