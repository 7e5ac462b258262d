"""Sorts cases into types, and keeps their coefficients in `influences`."""

import numpy as np
import polars as pl

from povwatch.database import Database
from povwatch.methods.arrays import Floats
from povwatch.pathways.catalogue import Type, clusters_of, in_use
from povwatch.pathways.explaining import Influences

_CASES_AT_ONCE = 100_000
_ALPHA_SCALE = 10_000


def sort_new(db: Database, influences: Influences, kind: str, types: list[Type]) -> None:
    for cases in influences.of_kind(kind).iter_slices(_CASES_AT_ONCE):
        packed = np.round(influences.alphas(kind, cases) * _ALPHA_SCALE).astype(np.int16)
        # The first case of a kind that a correction brings has no type until the next wave.
        cluster = pl.Series(clusters_of(packed / _ALPHA_SCALE, types)) if in_use(types) else None
        keys = cases.select("household_id", "step", "kind", "input_hash")
        db.fill_from("influences", keys.with_columns(cluster=cluster, alphas=pl.Series(packed)))


def sort_again(db: Database, kind: str, types: list[Type], features: int) -> None:
    """Moves the kept cases of a kind to its new types, and marks their paths as out of date."""
    db.set(kind=kind)
    for cases in db.frame("trajectories/kept_cases").iter_slices(_CASES_AT_ONCE):
        cluster = pl.Series(clusters_of(unpacked(cases["alphas"], features), types))
        db.register("sorted_cases", cases.select("household_id", "step", cluster=cluster))
        db.run("trajectories/move_cases")


def unpacked(alphas: pl.Series, features: int) -> Floats:
    return np.asarray(alphas.list.to_array(features).to_numpy() / _ALPHA_SCALE)
