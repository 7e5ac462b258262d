"""The columns of a returned visit list. The workbook that goes out has the same headers."""

from povwatch.messages import Translator
from povwatch.settings.fields import FieldSettings

VISIT_RESULTS = ("not_reached", "no_risk", "data_error", "already_helped", "proposed", "gone")


def _spellings(key: str) -> list[str]:
    return [Translator(language)(f"visits.{key}") for language in ("zh", "en")]


VISIT_FIELDS = {
    "lead_id": FieldSettings(headers=_spellings("lead_id")),
    "result": FieldSettings(
        headers=_spellings("result"),
        values={text: result for result in VISIT_RESULTS for text in _spellings(result)},
    ),
    "visited_on": FieldSettings(headers=_spellings("visited_on"), type="date"),
    "note": FieldSettings(headers=_spellings("note"), private=True),
}
