"""`[measure]`: the Alkire-Foster measures."""

from fractions import Fraction

from pydantic import Field

from povwatch.settings.base import Section, Share


class MeasureSettings(Section):
    k: Share = Field(Fraction(1, 3), description="A household is poor at this score or above.")
