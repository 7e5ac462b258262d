"""The first year and its lines, from flags or from questions."""

import math
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import typer

from povwatch.messages import Translator
from povwatch.settings.lines import LineSettings


class Answers(NamedTuple):
    year: int | None
    poverty: float | None
    monitoring: float | None


def is_amount(value: float) -> bool:
    return math.isfinite(value) and value > 0


def sets_lines_yearly(lines: LineSettings) -> bool:
    """Whether each year needs a monitoring line that only the user knows."""
    return isinstance(lines.monitoring, dict)


def with_shipped_lines(answers: Answers, lines: LineSettings) -> Answers:
    """Fills the gaps from the profile's lines for that year."""
    poverty, monitoring = (
        line.get(answers.year or 0) if isinstance(line, dict) else None
        for line in (lines.poverty, lines.monitoring)
    )
    return Answers(answers.year, answers.poverty or poverty, answers.monitoring or monitoring)


def ask_what_is_open(given: Answers, lines: LineSettings, say: Translator) -> Answers:
    if not sets_lines_yearly(lines):
        return given
    year = given.year or int(_ask(say, "year", lambda value: value in range(1900, 2101)))
    known = with_shipped_lines(given._replace(year=year), lines)
    if given.year and given.monitoring and known.poverty:
        return known
    poverty = given.poverty or _ask(say, "poverty", is_amount, known.poverty, year)
    monitoring = given.monitoring or _ask(
        say, "monitoring", lambda value: poverty <= value < math.inf, known.monitoring, year
    )
    return Answers(year, poverty, monitoring)


def _ask(
    say: Translator,
    name: str,
    is_valid: Callable[[float], bool],
    default: float | None = None,
    year: int | None = None,
) -> float:
    while True:
        typed = typer.prompt(say(f"setup.ask.{name}", year=year), default and f"{default:g}")
        # A Chinese keyboard gives full-width digits, and people add the unit.
        digits = unicodedata.normalize("NFKC", typed).replace(",", "").strip().rstrip("元年")
        if digits.replace(".", "", 1).isdecimal() and is_valid(float(digits)):
            return float(digits)
        typer.echo(say(f"setup.again.{name}"))
