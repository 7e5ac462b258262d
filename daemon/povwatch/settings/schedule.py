"""`[schedule]`: when `serve` runs."""

from pydantic import Field

from povwatch.settings.base import Section


class ScheduleSettings(Section):
    every: str = Field("5m", description="The time between runs.")
