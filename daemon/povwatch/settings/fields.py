"""`[fields]`: the columns that are read."""

import re
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from povwatch.settings.base import Label, Section

FieldType = Literal["text", "number", "flag", "date"]
Value = bool | int | float | str

FIXED_FIELDS: dict[str, FieldType] = {
    "household_id": "text",
    "year": "number",
    "county": "text",
    "township": "text",
    "village": "text",
    "person_id": "text",
    "income": "number",
    "size": "number",
    "weight": "number",
}
AREA_FIELDS = ("county", "township", "village")


class FieldSettings(Section):
    headers: list[str] = Field(
        [],
        description="Its headers, best first. Default: its own name. Fields may share one.",
    )
    type: FieldType = Field("text", description="What its cells hold.")
    level: Literal["household", "person"] = Field(
        "household", description="Whose fact it is. Features aggregate a person's field."
    )
    private: bool = Field(False, description="Keeps it for the named township lists alone.")
    values: dict[str, Value] = Field(
        {},
        description="A vocabulary: cell text, and its value. It adds to the usual forms of numbers "
        "and flags; for text it is all that is read. Several words joined by commas give joined "
        "text, or a flag that holds if any does.",
    )
    missing: list[Value] = Field([], description="Cell values that mean unknown.")
    blank: Value | None = Field(
        None,
        description="What an empty cell means. Default: unknown, as an absent column always is.",
    )
    pattern: str | None = Field(
        None,
        description="A regular expression whose first group is the part of the cell to read. "
        "A cell that does not match is unknown.",
    )
    label: Label | None = Field(None, description="Its name in reports.")

    @field_validator("pattern")
    @classmethod
    def _check_pattern(cls, pattern: str | None) -> str | None:
        if pattern is None:
            return None
        try:
            groups = re.compile(pattern).groups
        except re.error as error:
            raise ValueError(f"it is not a regular expression: {error}") from None
        if not groups or re.search(r"\(\?<?[=!]|(?<!\\)\\[1-9]", pattern):
            raise ValueError("it needs a group in brackets, and no look-around or back-reference")
        return pattern

    @model_validator(mode="after")
    def _check_meanings(self) -> Self:
        meanings = [*self.values.values(), *([] if self.blank is None else [self.blank])]
        if self.type == "flag" and any(meaning not in (True, False) for meaning in meanings):
            raise ValueError("a flag's values and blank must be true or false")
        if self.type == "number" and any(isinstance(meaning, str) for meaning in meanings):
            raise ValueError("a number's values and blank must be numbers, without quotes")
        return self
