"""`[deprivations]`: the indicators of multidimensional poverty."""

from collections.abc import Iterator
from fractions import Fraction

from pydantic import Field

from povwatch.settings.base import Expression, Label, Name, Section, Share


class DeprivationSettings(Section):
    when: str = Field(description="The SQL condition under which a household is deprived.")
    weight: Share = Field(Fraction(1), description="Its weight, relative to the others.")
    dimension: str = Field("other", description="The group that it belongs to.")
    gap: str | None = Field(
        None, description="SQL for how far a deprived household falls short, from 0 to 1."
    )
    cause: Name | None = Field(None, description="The cause that picks measures for a lead.")
    label: Label | None = Field(None, description="Its name in reports.")

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.when", self.when, "flag", "household")
        if self.gap:
            yield Expression(f"{key}.gap", self.gap, "number", "household")
