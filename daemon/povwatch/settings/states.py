"""`[states]`: poor, unstable or stable."""

from collections.abc import Iterator

from pydantic import Field

from povwatch.settings.base import Expression, Section


class StateSettings(Section):
    recorded: str | None = Field(
        None, description="SQL for the official state: poor, unstable, stable or NULL."
    )

    def expressions(self, key: str) -> Iterator[Expression]:
        if self.recorded:
            yield Expression(f"{key}.recorded", self.recorded, "text", "household")
