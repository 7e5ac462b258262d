"""`[checks]`: conditions that a record should not meet."""

import re
from collections.abc import Iterator

from pydantic import Field

from povwatch.settings.base import Expression, Label, Name, Section

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class CheckSettings(Section):
    when: str = Field(description="The SQL condition under which a household is reported.")
    label: Label | None = Field(None, description="Its name in reports.")
    message: Label | None = Field(
        None,
        description="The finding's text, in which `{name}` quotes a public field, a feature, a "
        "line or one of `values`. Default: the label.",
    )
    values: dict[Name, str] = Field({}, description="Further values for the message, as SQL.")
    instruction: Label | None = Field(None, description="What the reader should do about it.")
    category: str = Field("other", description="The group that it is listed under.")
    lead: bool = Field(False, description="Whether a finding is a reason to visit.")
    cause: Name | None = Field(None, description="The cause that picks measures for a lead.")

    def quoted(self) -> dict[str, str]:
        """The SQL of each value that the message quotes, in either language."""
        text = f"{self.message.en} {self.message.zh}" if self.message else ""
        return {name: self.values.get(name, f'"{name}"') for name in PLACEHOLDER.findall(text)}

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.when", self.when, "flag", "private")
        for name, sql in self.quoted().items():
            where = f"values.{name}" if name in self.values else "message"
            yield Expression(f"{key}.{where}", sql, "anything", "household")
