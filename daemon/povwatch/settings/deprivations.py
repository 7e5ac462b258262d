"""`[deprivations]`: the indicators of multidimensional poverty."""

from collections.abc import Iterator
from fractions import Fraction

from pydantic import Field

from povwatch.settings.base import Expression, Label, Name, Section, Share


class DeprivationSettings(Section):
    when: str = Field(description="The SQL condition under which a household is deprived.")
    weight: Share = Field(Fraction(1), description="Its weight, relative to the others.")
    dimension: str = Field("other", description="The group that it belongs to.")
    cause: Name | None = Field(None, description="The cause that picks measures for a lead.")
    label: Label | None = Field(None, description="Its name in reports.")

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.when", self.when, "flag", "household")
