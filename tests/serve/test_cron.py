from datetime import UTC, datetime, timedelta

import pytest

from povwatch.settings.cron import cron_trigger

MONDAY = datetime(2024, 1, 1, tzinfo=UTC)


def firings(line, timezone="UTC", days=14):
    trigger, now, found = cron_trigger(line, timezone), MONDAY, []
    while (due := trigger.get_next_fire_time(None, now)) < MONDAY + timedelta(days):
        found.append(due.astimezone(UTC))
        now = due + timedelta(seconds=1)
    return found


@pytest.mark.parametrize(
    ("field", "days"),
    [
        ("1", "Mon"),
        ("0", "Sun"),
        ("7", "Sun"),
        ("1-5", "Mon Tue Wed Thu Fri"),
        ("5-7", "Fri Sat Sun"),
        ("0-2", "Mon Tue Sun"),
        ("*/2", "Tue Thu Sat Sun"),
        ("SAT-sun,3", "Wed Sat Sun"),
    ],
)
def test_weekdays_count_from_sunday_as_in_crontab(field, days):
    assert [f"{due:%a}" for due in firings(f"0 7 * * {field}", days=7)] == days.split()


def test_a_day_of_the_month_and_a_weekday_fire_on_either():
    assert [due.day for due in firings("0 7 3 * 5")] == [3, 5, 12]


def test_the_hour_is_that_of_the_set_time_zone():
    assert {due.hour for due in firings("0 3 * * *", "Asia/Shanghai")} == {19}


@pytest.mark.parametrize(
    "line", ["0 7 * *", "61 7 * * *", "0 7 * * 8", "0 7 30 2 *", "0 7 * * */0"]
)
def test_a_line_that_is_wrong_or_never_fires_is_refused(line):
    with pytest.raises(ValueError):
        cron_trigger(line, "UTC")
