"""`[fields]`: the columns that are read."""

from typing import Literal

from pydantic import Field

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


class FieldSettings(Section):
    headers: list[str] = Field([], description="Its headers in the files. Default: its own name.")
    type: FieldType = Field("text", description="What its cells hold.")
    level: Literal["household", "person"] = Field(
        "household", description="Whose fact it is. Features aggregate a person's field."
    )
    private: bool = Field(False, description="Keeps it for the named township lists alone.")
    values: dict[str, Value] = Field({}, description="A vocabulary: cell text, and its value.")
    missing: list[Value] = Field([], description="Cell values that mean unknown.")
    blank: Value | None = Field(None, description="What an empty cell means. Default: unknown.")
    label: Label | None = Field(None, description="Its name in reports.")
