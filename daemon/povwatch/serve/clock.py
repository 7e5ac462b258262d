"""Says when the schedule calls for a run. Calls that were missed count as one."""

import logging
from datetime import UTC, datetime

from apscheduler.executors.debug import DebugExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger

from povwatch.settings.cron import cron_trigger
from povwatch.settings.schedule import ScheduleSettings, seconds


class Clock:
    def __init__(self) -> None:
        self.rang = False
        self._schedule: ScheduleSettings | None = None
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        # The job only raises a flag, so it needs no thread of its own.
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            executors={"default": DebugExecutor()},
            job_defaults={"coalesce": True, "misfire_grace_time": None},
        )
        self._scheduler.start()

    def follow(self, schedule: ScheduleSettings) -> None:
        if schedule == self._schedule:
            return
        self._schedule = schedule
        if schedule.cron:
            trigger = cron_trigger(schedule.cron, schedule.timezone)
        else:
            trigger = IntervalTrigger(seconds=seconds(schedule.every), timezone=UTC)
        self._scheduler.add_job(self._ring, trigger, id="run", replace_existing=True)

    def look(self) -> datetime:
        """The next time due. Looking wakes the scheduler, whose own wait ignores a suspend."""
        self._scheduler.wakeup()
        due: datetime = self._scheduler.get_job("run").next_run_time
        return due

    def stop(self) -> None:
        self._scheduler.shutdown()

    def _ring(self) -> None:
        self.rang = True
