"""`[schedule]`: when `serve` runs, and what it should expect."""

import re
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, field_validator, model_validator

from povwatch.settings.base import Section

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def seconds(duration: str) -> int:
    if not re.fullmatch(r"([0-9]{1,5}[smhd])+", duration):
        raise ValueError('write a whole number and s, m, h or d, such as "30s", "5m" or "1h30m"')
    return sum(int(count) * _UNITS[unit] for count, unit in re.findall(r"(\d+)(\w)", duration))


def _checked(duration: str) -> str:
    if seconds(duration) < 1:
        raise ValueError('the least is "1s"')
    return duration


Duration = Annotated[str, AfterValidator(_checked)]


class ScheduleSettings(Section):
    every: Duration = Field(
        "5m", description="The time between runs, in s, m, h or d; at least 1s."
    )
    cron: str | None = Field(
        None,
        description='A crontab line in place of `every`, such as "0 7 * * 1" for Mondays. '
        "Weekdays 0 and 7 are Sunday.",
    )
    timezone: str | None = Field(
        None, description='Of `cron`, such as "Asia/Shanghai". Default: the machine\'s.'
    )
    longest_run: Duration = Field("6h", description="`serve` ends a run that takes longer.")
    heartbeat: str | None = Field(
        None,
        pattern=r"^https?://[!-~]+$",
        description="A URL that `serve` requests after each run that needs no person, "
        "for a monitor that alerts on silence.",
    )
    extract_every_days: int = Field(
        400, ge=0, description="Warns after this long without a new extract; 0 never warns."
    )

    @field_validator("cron")
    @classmethod
    def _is_a_crontab_line(cls, line: str) -> str:
        from povwatch.settings.cron import cron_trigger

        try:
            cron_trigger(line, "UTC")
        except ValueError:
            raise ValueError(
                'write a minute, hour, day, month and weekday that occur, as in "0 7 * * 1"'
            ) from None
        return line

    @field_validator("timezone")
    @classmethod
    def _is_a_time_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError('write a time zone\'s name, such as "Asia/Shanghai"') from None
        return name

    @model_validator(mode="after")
    def _one_schedule(self) -> Self:
        if self.cron and "every" in self.model_fields_set:
            raise ValueError("give either every or cron")
        return self
