"""SHAP values of the state classifier, for the rows that the pathways paper needs."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import polars as pl
from xgboost import Booster

from povwatch.classifier.inputs import in_batches, in_order
from povwatch.classifier.stored import StateClassifier
from povwatch.database import Database
from povwatch.methods.arrays import Floats
from povwatch.methods.influence import alpha
from povwatch.methods.treeshap import TreeExplainer

WORST, BEST = 0, -1


class Margin:
    """One class's margin in the first fold's model."""

    def __init__(self, first: Booster, classes: int, background: Floats, label: int) -> None:
        label %= classes
        is_binary = classes == 2
        self._explainer = TreeExplainer(first, background, 0 if is_binary else label)
        self._sign = np.float32(-1 if is_binary and label == WORST else 1)

    def shap_values(self, rows: Floats) -> Floats:
        return self._explainer.shap_values(rows) * self._sign


class Influences:
    """The coefficients of the initial states and processes that have none yet."""

    def __init__(self, db: Database, model: StateClassifier, background: Floats) -> None:
        db.view("trajectories/new_cases")
        db.temp("trajectories/first_rows")
        db.temp("trajectories/end_rows")
        self.cases = db.frame("trajectories/case_positions")
        self._first = _explained(db, "first_rows", model, background, WORST)
        self._ends = _explained(db, "end_rows", model, background, BEST)

    def of_kind(self, kind: str) -> pl.DataFrame:
        return self.cases.filter(pl.col("kind") == kind)

    def alphas(self, kind: str, cases: pl.DataFrame) -> Floats:
        """For some cases of that kind."""
        start, end = cases["start"].to_numpy(), cases["end"].to_numpy()
        return alpha(
            self._first[start] if kind == "initial" else self._ends[end] - self._ends[start]
        )


def features_at_ends(
    db: Database, cases: pl.DataFrame, features: list[str]
) -> tuple[Floats, Floats]:
    """The cases' features at their start, and at their end."""
    ends = [cases.select("household_id", year=year) for year in ("start_year", "end_year")]
    db.register("case_rows", pl.concat(ends).with_row_index("position"))
    rows = in_order(db, "case_rows", features)
    return rows[: len(cases)], rows[len(cases) :]


def _explained(
    db: Database, table: str, model: StateClassifier, background: Floats, label: int
) -> Floats:
    """The SHAP values of a table's rows, by each row's `position` from 0."""
    shap = np.empty((db.value(f"select count(*) from {table}"), len(model.features)), np.float32)
    margin_of = cache(lambda first: Margin(first, len(model.classes), background, label))
    for keys, rows in in_batches(db, table, ["position", "model_year"], model.features):
        positions, years = (column.to_numpy() for column in keys)
        for own, models in model.by_model(years):
            shap[positions[own]] = margin_of(models[0]).shap_values(rows[own])
    return shap


def importance(
    model: StateClassifier, background: Floats, rows: Floats
) -> Iterator[dict[str, Any]]:
    """Each feature's weight for each state, and the spread of its SHAP values by its own value."""
    highs = [_is_high(column) for column in rows.T]
    for label, state in enumerate(model.classes):
        shap = Margin(model.models[0], len(model.classes), background, label).shap_values(rows)
        sizes = np.abs(shap).mean(axis=0)
        for rank, position in enumerate(np.argsort(-sizes, kind="stable"), start=1):
            row = {"state": state, "feature": model.features[position], "rank": rank}
            high, known = highs[position], ~np.isnan(rows[:, position])
            for side, members in (("low", known & ~high), ("high", high)):
                values = shap[members, position]
                spread = np.percentile(values, [5, 50, 95]) if len(values) else [None] * 3
                row |= {
                    f"{side}_{name}": at
                    for name, at in zip(("p05", "median", "p95"), spread, strict=True)
                }
            yield row | {"mean_abs_shap": sizes[position]}


def _is_high(values: Floats) -> Any:
    """Above the median; or at it, where nothing lies above, as with a flag that is mostly true."""
    known = values[~np.isnan(values)]
    median = np.median(known) if len(known) else np.nan
    return values > median if (known > median).any() else values >= median
