"""`[mmts]`: the multiway Mahalanobis-Taguchi system."""

from pydantic import Field

from povwatch.settings.base import Section


class MmtsSettings(Section):
    waves: int = Field(3, ge=1, description="How many of the latest waves are unfolded.")
