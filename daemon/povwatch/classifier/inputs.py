"""Features as the arrays that the methods take."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from povwatch.classifier.labels import Labels, class_of_state
from povwatch.database import Database, identifier
from povwatch.errors import Skipped, UsageError
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.run import Run

_TEST_ROWS = 120_000
_ROWS_AT_ONCE = 250_000


def chosen_features(run: Run) -> list[str]:
    without = run.settings.states.without
    if unknown := [name for name in without if name not in run.settings.features]:
        raise UsageError("states.unknown_feature", name=unknown[0])
    features = [name for name in run.settings.features if name not in without]
    if not features:
        raise Skipped("states.no_features")
    return features


def in_batches(
    db: Database, table: str, keys: list[str], features: list[str]
) -> Iterator[tuple[pl.DataFrame, Floats]]:
    """Some waves at a time, in any order: the `keys` of a table's rows, and their features."""
    db.run("trajectories/by_both_lines")
    money = {row["feature"] for row in db.query("from features where money")}
    columns = ", ".join(
        f"{_scaled(name, name in money)}::float as feature_{position}"
        for position, name in enumerate(features)
    )
    wanted = ", ".join(f"wanted.{key}" for key in keys)
    counts = db.query(f"select year, count(*) as rows from {table} group by year order by year")
    batch_of = np.cumsum([count["rows"] for count in counts]) // _ROWS_AT_ONCE
    for batch in np.unique(batch_of):
        years = [counts[position]["year"] for position in np.flatnonzero(batch_of == batch)]
        frame = db.query_frame(
            f"select {wanted}, {columns} "
            f"from {table} as wanted "
            "join model_inputs as inputs using (household_id, year) "
            "join line_ratios using (year) "
            f"where year between {years[0]} and {years[-1]}"
        )
        rows = frame[:, -len(features) :].to_numpy(order="c", writable=True)
        rows[np.isinf(rows)] = np.nan
        yield frame[:, : -len(features)], rows


def _scaled(feature: str, is_money: bool) -> str:
    column = f"inputs.{identifier(feature)}"
    return f"by_both_lines({column}, line_ratios.upper)" if is_money else column


def in_order(db: Database, table: str, features: list[str]) -> Floats:
    """The features of a table's rows, by each row's `position` from 0."""
    ordered = np.empty((db.value(f"select count(*) from {table}"), len(features)), np.float32)
    for keys, rows in in_batches(db, table, ["position"], features):
        ordered[keys["position"].to_numpy()] = rows
    return ordered


@dataclass(frozen=True)
class Sample:
    """Labelled rows in a random order that their keys alone decide."""

    rows: Floats
    labels: Integers
    years: Integers
    folds: Integers
    watched: Flags  # Kept back from training, to tell it when to stop.
    tested: Flags  # A simple random sample, for scores.
    weights: Floats  # Zero for rows not drawn for training.


def draw_sample(run: Run, labels: Labels, features: list[str], most_rows: int | None) -> Sample:
    """Samples rare classes more heavily; the weights undo that, so probabilities stay true."""
    counts = np.array(labels.rows)
    folds = run.settings.states.folds
    rates = _sampling_rates(counts, most_rows * folds / (folds - 1) if most_rows else counts.sum())
    test_rate = _TEST_ROWS / counts.sum()
    classes = [
        {"state": state, "label": label, "rate": max(rates[label], test_rate)}
        for state, label in class_of_state(labels.classes).items()
    ]
    run.db.register("state_classes", pl.DataFrame(classes))
    run.db.view("trajectories/drawn_rows")
    run.db.temp("trajectories/sampled_rows")
    keys = run.db.query_frame("select * exclude (household_id) from sampled_rows order by position")
    label, chance = keys["label"].to_numpy(), keys["chance"].to_numpy()
    return Sample(
        rows=in_order(run.db, "sampled_rows", features),
        labels=label,
        years=keys["year"].to_numpy(),
        folds=keys["fold"].to_numpy(),
        watched=keys["watched"].to_numpy(),
        tested=chance < test_rate,
        weights=(chance < rates[label]) / rates[label],
    )


def _sampling_rates(counts: Integers, total: float) -> Floats:
    """Shares out `total` rows by the square root of each class's size, as far as it has rows."""
    rates = np.ones(len(counts))
    rarest_first = np.argsort(counts)
    for done, label in enumerate(rarest_first):
        roots = np.sqrt(counts[rarest_first[done:]])
        rates[label] = min(1, total * roots[0] / roots.sum() / counts[label])
        total -= rates[label] * counts[label]
    return rates
