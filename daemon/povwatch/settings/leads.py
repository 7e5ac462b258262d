"""`[leads]`, `[lists]`, `[contacts]` and `[catalogue]`: whom to visit, and what to offer."""

from collections.abc import Iterator

from pydantic import Field, ValidationInfo, field_validator

from povwatch.settings.base import Expression, Label, Name, Section
from povwatch.settings.fields import FieldSettings


class LeadSettings(Section):
    budget: float = Field(
        0.1, ge=0, le=1, description="The share of a township that models may list in a wave."
    )
    overdue_days: int = Field(
        15, ge=1, description="Days after its report until a lead is overdue."
    )
    worsening: float = Field(
        0.2, gt=0, lt=1, description="The fall in income that brings a dismissed lead back."
    )


class ListSettings(Section):
    """A list that a department sends, matched by `household_id` or by `identity.person`."""

    fields: dict[Name, FieldSettings] = Field(description="Its columns, declared as in `[fields]`.")
    when: str = Field("true", description="The SQL condition under which a row raises a lead.")
    show: list[Name] = Field([], description="Its fields whose values the lead quotes.")
    cause: Name | None = Field(None, description="The cause that picks measures for a lead.")
    label: Label | None = Field(None, description="Its name in reports.")

    @field_validator("show")
    @classmethod
    def _only_public_fields(cls, show: list[str], info: ValidationInfo) -> list[str]:
        fields = info.data.get("fields", {})
        for name in show:
            if name not in fields or fields[name].private:
                raise ValueError(f"{name} must be one of this list's fields, and not private")
        return show

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.when", self.when, "flag", "list")


class ContactSettings(Section):
    """A column of the named visit lists."""

    sql: str = Field(description="Its value, which may use private fields and aggregate members.")
    label: Label | None = Field(None, description="Its header.")

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.sql", self.sql, "anything", "private")
