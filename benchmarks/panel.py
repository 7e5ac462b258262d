"""A synthetic household panel of the pathways paper's shape: 12 years and 36 features.

It shares nothing with the demo's county, so that neither is tuned to the other.
"""

from pathlib import Path

import numpy as np
import polars as pl

YEARS = range(2013, 2025)
FEATURES = ["income", *(f"x{number:02}" for number in range(1, 36))]
POVERTY_LINE = 4000


def waves(households: int, seed: int = 7, years: range = YEARS):
    """Yields one frame per year. `recorded` is the state: poor, unstable or stable."""
    random = np.random.default_rng(seed)
    ids = np.arange(households)
    townships = max(households // 1000, 4)
    village = ids % (townships * 12)
    place = pl.DataFrame({"id": ids, "v": village, "t": village % townships}).select(
        household_id=pl.format("H{}", pl.col("id") + 10_000_000),
        county=pl.format("County {}", pl.col("t") // 15),
        township=pl.format("Township {}", "t"),
        village=pl.format("Village {}", pl.col("v") // townships),
    )
    loadings = random.normal(size=(4, 35)) * (random.random((4, 35)) < 0.5)
    traits = (
        random.normal(size=(households, 4))
        + random.normal(0, 0.3, (townships, 4))[village % townships]
    )
    drift = random.normal(size=(households, 4))
    quirks = random.normal(size=(households, 35)).astype(np.float32)
    for step, year in enumerate(years):
        drift = 0.7 * drift + 0.7 * random.normal(size=(households, 4))
        fortune = 0.7 * traits + 0.6 * drift + 0.16 * step - 0.6
        signal = fortune @ np.abs(loadings) + quirks + random.normal(0, 0.4, (households, 35))
        log_income = 0.3 * fortune[:, 0] + 0.2 * fortune[:, 1] + random.normal(0, 0.2, households)
        columns = {"income": np.round(6500 * np.exp(log_income))}
        for index, name in enumerate(FEATURES[1:]):
            value = signal[:, index]
            forms = (
                (value > -1.5).astype(int),
                np.digitize(value, [-2, -0.7, 0.7, 2]),
                value.round(2),
            )
            columns[name] = forms[index % 3]
        standing = (
            2.5 * log_income
            + 0.5 * np.minimum(fortune[:, 2], fortune[:, 3])
            + 0.4 * columns["x01"]
            + random.normal(0, 0.3, households)
        )
        state = np.array(["poor", "unstable", "stable"])[np.digitize(standing, [-0.9, 0])]
        yield place.with_columns(year=pl.lit(year), recorded=state, **columns).with_columns(
            pl.when(pl.Series(random.random(households) > 0.03)).then("x03").alias("x03")
        )


def write_panel(path: Path, households: int, seed: int = 7) -> Path:
    """All years in one CSV."""
    with path.open("wb") as file:
        for wave in waves(households, seed):
            wave.write_csv(file, include_header=file.tell() == 0)
    return path


def members(wave: pl.DataFrame) -> pl.DataFrame:
    """The same wave as a person list, with one to six members to a household."""
    number, member = pl.col("household_id").str.slice(1).cast(int), pl.col("member")
    age = (number * 7 + member * 23) % 70 + pl.col("year") - YEARS[0]
    return (
        wave.with_columns(member=pl.int_ranges(number // 7 % 6 + 1))
        .explode("member")
        .with_columns(person_id=pl.format("P{}-{}", number, member), age=age)
        .drop("member")
    )


def correction(wave: pl.LazyFrame) -> pl.LazyFrame:
    return wave.filter(township="Township 1").with_columns(pl.col("income").cast(float) + 100)


def settings(with_members: bool = False) -> str:
    lines = ["[fields]", *(f"{name} = {{}}" for name in ("year", "county", "township", "village"))]
    lines += ["recorded = {}", *(f'{name} = {{ type = "number" }}' for name in FEATURES)]
    if with_members:
        lines += ["person_id = {}", 'age = { type = "number", level = "person" }']
    lines += ["[lines]", f"poverty = {POVERTY_LINE}", "[features]"]
    if with_members:
        lines.append('old_share = { sql = "avg((age >= 60)::int)", better = "lower" }')
    for index, name in enumerate(FEATURES):
        lines.append(f'{name} = {{ dimension = "{"ABCDEFG"[index % 7]}", better = "higher" }}')
    lines += ["[deprivations]", 'low_income = { when = "income < poverty_line", weight = 3 }']
    for index, name in enumerate(FEATURES[1::3][:11]):
        lines.append(f'lacks_{name} = {{ when = "{name} = 0", dimension = "{"ABCD"[index % 4]}" }}')
    return "\n".join([*lines, "[states]", 'recorded = "recorded"', ""])
