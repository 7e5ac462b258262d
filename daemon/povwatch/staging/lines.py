"""Each year's poverty and monitoring lines."""

from povwatch.run import Run
from povwatch.settings.lines import Line, MedianShare

_MONITORING_MULTIPLE = 1.5


def fill_lines(run: Run) -> None:
    """Fills `lines` for the years in `sightings`, and tells the officer of those that lack one."""
    settings = run.settings.lines
    medians = run.db.rows("staging/median_incomes")
    median_of = {row["year"]: row["median_income"] for row in medians}
    years = [row["year"] for row in run.db.query("select distinct year from flows order by year")]
    poverty = {year: _value(settings.poverty, year, median_of) for year in years}
    monitoring = {year: _value(settings.monitoring, year, median_of) for year in years}
    if settings.monitoring is None:
        monitoring = {year: line and line * _MONITORING_MULTIPLE for year, line in poverty.items()}
    run.db.execute(
        "insert into lines select unnest(?), unnest(?), unnest(?), unnest(?)",
        [years, *([values.get(y) for y in years] for values in (poverty, monitoring, median_of))],
    )
    for name, values in (("poverty", poverty), ("monitoring", monitoring)):
        line = getattr(settings, name)
        if line is not None and (lacking := [year for year in years if values[year] is None]):
            key = "staging.no_median" if isinstance(line, MedianShare) else f"staging.lacks.{name}"
            _tell(run, key, name, lacking)
    if inverted := [y for y in years if (low := monitoring[y]) and low < (poverty[y] or 0)]:
        _tell(run, "staging.lines_inverted", "monitoring", inverted)


def _value(line: Line | None, year: int, median_of: dict[int, float]) -> float | None:
    if isinstance(line, MedianShare):
        median = median_of.get(year, 0)
        return line.median_share * median if median > 0 else None
    return line.get(year) if isinstance(line, dict) else line


def _tell(run: Run, key: str, name: str, years: list[int]) -> None:
    message = run.say(key, name=name, years=", ".join(map(str, years)), year=years[-1])
    run.problem("line", f"lines.{name}", message, needs_person=False)
