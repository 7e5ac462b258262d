"""The TreeSHAP kernel against woodelf-explainer: 200 trees of depth 8, on synthetic rows."""

import argparse
import time

import numpy as np
import pandas as pd
import polars as pl
import xgboost
from woodelf import WoodelfExplainer

from benchmarks import panel
from benchmarks.harness import report
from benchmarks.peer import BACKGROUND, PAPER
from povwatch.methods.treeshap import TreeExplainer


def timed(name, work):
    began, cpu_began = time.perf_counter(), time.process_time()
    result = work()
    wall = time.perf_counter() - began
    report(name, wall, "s")
    report(f"{name}, on all cores together", time.process_time() - cpu_began, "s")
    return result, wall


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=100_000, help="one row each")
    count = parser.parse_args().households
    frame = pl.concat(panel.waves(count // 12 + 1)).sample(count, shuffle=True, seed=0)
    rows = frame.select(pl.col(panel.FEATURES).cast(pl.Float32)).to_numpy(order="c")
    table = pd.DataFrame(rows, columns=panel.FEATURES)
    training = xgboost.DMatrix(table, (frame["recorded"] == "stable").to_numpy())
    model = xgboost.train(PAPER | {"objective": "binary:logistic"}, training, 200)

    def ours(part):
        return TreeExplainer(model, rows[:BACKGROUND]).shap_values(rows[part])

    timed("first call, which compiles or loads the kernel", lambda: ours(slice(1)))
    found, our_time = timed("povwatch", lambda: ours(slice(None)))
    expected, their_time = timed(
        "woodelf-explainer",
        lambda: WoodelfExplainer(model, table[:BACKGROUND]).shap_values(table, verbose=False),
    )
    report("largest difference", 1e6 * np.abs(found - expected).max(), "/10^6", at_most=100)
    report(f"times as fast, on {count:,} rows", their_time / our_time, "x", at_least=5)


if __name__ == "__main__":
    main()
