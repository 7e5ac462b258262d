"""Turns the settings' deprivations, design and groups into the views that the SQL files read."""

from collections.abc import Iterable

from povwatch.database import identifier, literal
from povwatch.editions import DUE_ROWS
from povwatch.run import Run
from povwatch.staging.evaluation import columns_of
from povwatch.staging.expressions import per_household
from povwatch.staging.parsing import parse
from povwatch.staging.scopes import LINES, named

_CARRIED = ("county", "township", "village", "weight", "size", "income")


def open_answers(run: Run) -> None:
    """Makes `answers`, a row per due household and year, `wave_lacks` and `year_lacks`.

    An indicator's bit in a pattern is 1 shifted left by its position.
    """
    measure, indicators = run.settings.measure, run.settings.deprivations
    expressions = {f"{name}.when": each.when for name, each in indicators.items()}
    expressions |= {f"{name}.gap": each.gap for name, each in indicators.items() if each.gap}
    expressions |= {f"groups.{name}": sql for name, sql in measure.groups.items()}
    expressions |= {"strata": measure.strata or "null", "clusters": measure.clusters or "null"}
    per_household(run, "evaluated", expressions, keep=_CARRIED, among=DUE_ROWS)
    answers = [identifier(f"{name}.when") for name in indicators]
    gaps = [identifier(f"{name}.gap") if each.gap else "1" for name, each in indicators.items()]
    groups = [
        f"{{'name': {literal(name)}, 'value': {identifier(f'groups.{name}')}::varchar}}"
        for name in measure.groups
    ]
    run.db.execute(f"""
        create temp view answers as select
            household_id, year, {", ".join(_CARRIED)},
            strata::varchar as stratum,
            clusters::varchar as cluster,
            {_pattern(f"{answer} is true" for answer in answers)} as deprived_bits,
            {_pattern(f"{answer} is not null" for answer in answers)} as known_bits,
            [{", ".join(f"{gap}::double" for gap in gaps)}]::double[] as gaps,
            [{", ".join(groups)}]::struct(name varchar, value varchar)[] as groups
        from evaluated
    """)
    _open_wave_lacks(run)


def _open_wave_lacks(run: Run) -> None:
    """Marks the indicators that need a column which a township's whole wave lacks, or a line."""
    db, features = run.db, run.settings.features
    data = [name for name in columns_of(db, "households") if name not in LINES]
    lacks_data, lacks_line = [], []
    for indicator in run.settings.deprivations.values():
        required = parse(db, indicator.when).required
        formulas = [features[name].formula(name) for name in named(db, [indicator.when], features)]
        lacks_line.append(_lacks(named(db, [indicator.when, *formulas], LINES)))
        lacks_data.append(_lacks(name for name in data if name.lower() in required))
    db.execute(f"""
        create temp view wave_lacks as
        select county, township, year, {_pattern(lacks_data)} as lacks_data
        from households
        where {DUE_ROWS}
        group by county, township, year;

        create temp view year_lacks as
        select year, {_pattern(lacks_line)} as lacks_line from lines group by year
    """)


def _lacks(columns: Iterable[str]) -> str:
    return " or ".join(f"count({identifier(name)}) = 0" for name in columns) or "false"


def _pattern(conditions: Iterable[str]) -> str:
    bits = [f"({each})::bigint * {1 << position}" for position, each in enumerate(conditions, 1)]
    return " + ".join(["0::bigint", *bits])
