"""Crontab lines with crontab's meaning, which APScheduler's own reader does not keep."""

from datetime import UTC, datetime
from typing import Any

from apscheduler.triggers.combining import OrTrigger
from apscheduler.triggers.cron import CronTrigger

WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]


def cron_trigger(line: str, timezone: str | None) -> Any:
    """An APScheduler trigger. Raises ValueError for a line that is wrong or never fires."""
    minute, hour, day, month, weekday = line.lower().split()
    weekdays = _weekday_names(weekday)

    def on(day: str, weekdays: str) -> Any:
        return CronTrigger(
            minute=minute, hour=hour, day=day, month=month, day_of_week=weekdays, timezone=timezone
        )

    # Where both kinds of day are restricted, cron fires on either.
    either = not day.startswith("*") and not weekday.startswith("*")
    trigger = OrTrigger([on(day, "*"), on("*", weekdays)]) if either else on(day, weekdays)
    if trigger.get_next_fire_time(None, datetime.now(UTC)) is None:
        raise ValueError(line)
    return trigger


def _weekday_names(field: str) -> str:
    """Cron counts from Sunday and APScheduler from Monday, so days are passed by name."""
    days: set[int] = set()
    for part in field.split(","):
        span, _, step = part.partition("/")
        start, _, end = ("0-6" if span == "*" else span).partition("-")
        first = _weekday(start)
        last = _weekday(end) if end else (6 if step else first)
        if last < first:
            last += 7
        days.update(day % 7 for day in range(first, last + 1, int(step or 1)))
    return ",".join(WEEKDAYS[day] for day in sorted(days))


def _weekday(word: str) -> int:
    day = WEEKDAYS.index(word) if word in WEEKDAYS else int(word)
    if not 0 <= day <= 7:
        raise ValueError(word)
    return day
