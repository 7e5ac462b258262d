"""`[identity]`: how a person is recognised in another file."""

from collections.abc import Iterator

from pydantic import Field

from povwatch.settings.base import Expression, Section


class IdentitySettings(Section):
    person: str | None = Field(
        None, description="SQL for the key that links a person across years and lists."
    )

    def expressions(self, key: str) -> Iterator[Expression]:
        if self.person:
            yield Expression(f"{key}.person", self.person, "text", "person")
