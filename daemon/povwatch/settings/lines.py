"""`[lines]`: the income lines."""

from pydantic import Field, PositiveFloat

from povwatch.settings.base import Section


class MedianShare(Section):
    median_share: float = Field(gt=0, description="The line as a share of the median income.")


Line = PositiveFloat | dict[int, PositiveFloat] | MedianShare


class LineSettings(Section):
    poverty: Line | None = Field(
        None, description="A number, a table by year, or `{ median_share = 0.6 }`."
    )
    monitoring: Line | None = Field(
        None, description="In the same forms. Default: 1.5 times the poverty line."
    )
