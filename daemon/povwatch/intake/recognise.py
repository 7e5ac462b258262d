"""Tells which kind a sheet is, by its header."""

from collections.abc import Sequence

from povwatch.intake.formats.sheet import Sheet
from povwatch.intake.headers import Header, find_header, spelling
from povwatch.intake.kinds import Kind
from povwatch.settings.fields import FIXED_FIELDS

MANY_FACTS = 8


def recognise(sheet: Sheet, kinds: Sequence[Kind]) -> tuple[Kind, Header] | None:
    found, head = [], sheet.head
    for kind in kinds:
        if header := find_header(head, kind.fields):
            found.append((kind, header))
            if kind.key in header.columns:
                head = head[: header.row + 2]
    for kind, header in found:
        if kind.name == "visits" and {"lead_id", "result"} <= set(header.columns):
            return kind, header
    extract = next(
        (pair for pair in found if pair[0].name == "extract" and pair[0].key in pair[1].columns),
        None,
    )
    known = {
        spelling(text)
        for kind in kinds
        if kind.name == "extract"
        for field in kind.fields.values()
        for text in field.headers
    }
    lists = [pair for pair in found if pair[0].name == "list" and _is_list(*pair, known, extract)]
    return max(lists, key=_fit, default=extract)


def _fit(pair: tuple[Kind, Header]) -> tuple[int, int]:
    kind, header = pair
    return len(header.columns), -len(kind.fields)


def _is_list(
    kind: Kind, header: Header, known: set[str], extract: tuple[Kind, Header] | None
) -> bool:
    """A list shows a column of its own. An export may too, among many household facts."""
    if len(header.columns) < min(2, len(kind.fields)):
        return False
    facts, declared = _other_facts(header, *extract) if extract else (0, 0)
    own = [
        name
        for name in header.columns
        if not kind.fields[name].private
        and known.isdisjoint(map(spelling, kind.fields[name].headers))
    ]
    if own:
        return facts < min(MANY_FACTS, declared // 2 + 1)
    return len(header.columns) == len(kind.fields) and not facts


def _other_facts(listed: Header, kind: Kind, header: Header) -> tuple[int, int]:
    """How many of an extract's facts the sheet has beyond the list's columns, and of how many."""
    taken = {column for columns in listed.columns.values() for column in columns}
    facts = [
        name
        for name, field in kind.fields.items()
        if not field.private and (name == "income" or name not in FIXED_FIELDS)
    ]
    found = [name for name in facts if not taken.issuperset(header.columns.get(name, ()))]
    return len(found), len(facts)
