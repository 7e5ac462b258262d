"""The demo's calendar and lines. Its monitoring lines after 2020 are made up."""

LAST_YEAR = 2025
MOST_YEARS = 13
MONITORING_STARTS = 2021
CUSTOM_QUERY_STARTS = 2023

MONITORING_LINES = {2021: 6000, 2022: 6600, 2023: 7300, 2024: 7800, 2025: 8300}
_POVERTY_LINES = dict(
    zip(range(2013, 2021), (2736, 2800, 2855, 2952, 2952, 2995, 3218, 3442), strict=True)
)


def poverty_line(year: int) -> int:
    return _POVERTY_LINES.get(year, 4000)


def monitoring_line(year: int) -> float:
    return MONITORING_LINES.get(year, 1.5 * poverty_line(year))
