"""`[areas]`: townships that merged or were renamed."""

from pydantic import Field

from povwatch.settings.base import Section


class AreaChange(Section):
    """A rename has one old name, and a merger has several."""

    year: int = Field(description="The first year of the new name.")
    old: list[str] = Field(min_length=1, description="The townships' names until then.")
    new: str = Field(min_length=1, description="The township's name since.")
    county: str | None = Field(None, description="Their county. Default: any.")


class AreaSettings(Section):
    changes: list[AreaChange] = Field([], description="Township mergers and renames.")
