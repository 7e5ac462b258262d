"""Text, and the words for yes, no and unknown."""

import re
import unicodedata
from enum import Enum


class Fault(Enum):
    """Why a cell has no value. Each is a message under `intake.fault`."""

    NUMBER = "number"
    FLAG = "flag"
    DATE = "date"
    YEAR = "year"
    VOCABULARY = "vocabulary"
    DAMAGED = "damaged"
    ERROR = "error"
    DECIMAL = "decimal"
    DATE_ORDER = "date_order"
    UNKNOWN = "unknown"
    """The cell itself says that the value is not known."""


_LETTER = r"[0-9A-Za-z\u4e00-\u9fff(),、，（）/_-]"
PLAIN_TEXT = rf"^{_LETTER}+(?: {_LETTER}+)*$"
"""For polars: text that `tidy` leaves alone, and that is neither an error nor rounded."""

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_GUARDED = re.compile(r'="(.*)"|\'([0-9][0-9A-Za-z-]*)|([0-9]+)\.0')
_WIDE_CODE = re.compile("[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+")
_ROUNDED = re.compile(r"[1-9](\.[0-9]+[Ee]\+?|(,[0-9]+)?[Ee]\+)0?[12][0-9]")
GROUPED = r"^[1-9][0-9]{0,2}(?:,[0-9]{3}|(?:[,. ][0-9]{3}){2,})$"
"""A code that a spreadsheet has written as a number with thousands separators."""
_ERROR = re.compile(r"#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|#+)|Err:5\d\d")

_UNKNOWN = "- -- --- — —— – / \\ . .. ? n/a na n.a. nan null none unknown 不详 未知 未填 空"
UNKNOWN_WORDS = frozenset(_UNKNOWN.split())
_YES = "1 yes y true t 是 是的 有 对 √ ✓ ✔ 已 参加 已参加 享受 已享受 已解决 已消除"
_NO = "0 no n false f 否 不是 无 没有 × ✗ ✘ 未 未参加 不参加 未享受 不享受 未解决 未消除"
FLAG_WORDS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def tidy(cell: str) -> str:
    """Without stray spaces, or the guards that keep a spreadsheet from making it a number."""
    if cell.isascii() and cell.isalnum():
        return cell
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).split())
    if guarded := _GUARDED.fullmatch(text):
        text = next(group for group in guarded.groups() if group is not None).strip()
    return unicodedata.normalize("NFKC", text) if _WIDE_CODE.fullmatch(text) else text


def folded(cell: str) -> str:
    """What two spellings of one word share, whatever their width, case and spaces."""
    return "".join(unicodedata.normalize("NFKC", tidy(cell)).casefold().split())


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def is_rounded(text: str) -> bool:
    """Whether a spreadsheet has made a number of a long code, and lost its last digits."""
    return bool(_ROUNDED.fullmatch(text))
