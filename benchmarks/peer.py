"""The pathways paper's analysis on the fastest public parts, and none of povwatch's.

pandas reads the CSV of `benchmarks.panel`; XGBoost trains with the paper's settings, unsampled;
woodelf explains only the rows and classes needed; FasterPAM runs on samples. Prints JSON.
"""

import argparse
import json
import time

import kmedoids
import numpy as np
import pandas as pd
import xgboost
from sklearn.metrics import (
    adjusted_rand_score,
    pairwise_distances,
    pairwise_distances_argmin,
    roc_auc_score,
)
from woodelf import WoodelfExplainer
from woodelf.core.trees.parse_models import load_decision_tree_ensemble_model

from benchmarks.panel import FEATURES

POOR, UNSTABLE, STABLE = range(3)
PAPER = {"max_depth": 8, "learning_rate": 0.05, "subsample": 0.8, "colsample_bytree": 0.8}
HELD_OUT = 10  # Every tenth household, in the order of their ids, is tested and never trained on.
# As povwatch's defaults.
BACKGROUND, IMPORTANCE_ROWS, SAMPLE, BOOTSTRAPS, CANDIDATES = 200, 2000, 1000, 10, range(2, 9)


def read(path):
    types = dict.fromkeys(FEATURES, "float32") | {"recorded": "category", "year": "int16"}
    panel = pd.read_csv(path, usecols=["household_id", *types], dtype=types)
    panel["household"] = pd.factorize(panel.pop("household_id"), sort=True)[0]
    panel["state"] = (
        panel.pop("recorded").cat.set_categories(["poor", "unstable", "stable"]).cat.codes
    )
    return panel.sort_values(["household", "year"], ignore_index=True)


def classify(panel):
    tested = panel["household"] % HELD_OUT == 0
    watched = panel["household"] % (2 * HELD_OUT) == 1

    def matrix(rows, **options):
        return xgboost.QuantileDMatrix(panel.loc[rows, FEATURES], panel["state"][rows], **options)

    training = matrix(~tested & ~watched)
    model = xgboost.train(
        PAPER | {"objective": "multi:softprob", "num_class": 3, "tree_method": "hist"},
        training,
        200,
        evals=[(matrix(watched, ref=training), "watched")],
        callbacks=[xgboost.callback.EarlyStopping(rounds=20, save_best=True)],
        verbose_eval=False,
    )
    predicted = model.inplace_predict(panel.loc[tested, FEATURES])
    return model, roc_auc_score(panel["state"][tested], predicted, multi_class="ovr")


def find_cases(panel):
    """The row of each first year, and the first and last rows of each kind of process."""
    household, state = panel["household"].to_numpy(), panel["state"].to_numpy()
    is_first, stable = np.diff(household, prepend=-1) != 0, state == STABLE
    starts = np.flatnonzero(is_first | (stable != np.roll(stable, 1)))
    ends = np.append(starts[1:], len(state)) - 1
    changes = starts[~is_first[starts]]
    wavering = (ends > starts) & np.logical_or.reduceat(state == UNSTABLE, starts)
    return np.flatnonzero(is_first), {
        "stable": (changes[stable[changes]] - 1, changes[stable[changes]]),
        "return": (changes[~stable[changes]] - 1, changes[~stable[changes]]),
        "unstable": (starts[wavering], ends[wavering]),
    }


def explain(panel, model):
    """Each kind's alpha, and the number of rows explained."""
    firsts, processes = find_cases(panel)
    sample = np.random.default_rng(0).permutation(len(panel))[:IMPORTANCE_ROWS]
    background = panel.loc[sample[:BACKGROUND], FEATURES]
    ends = np.unique(np.concatenate([rows for pair in processes.values() for rows in pair]))
    shap = {}
    for label, rows in ((POOR, firsts), (UNSTABLE, firsts[:0]), (STABLE, ends)):
        trees = load_decision_tree_ensemble_model(model, FEATURES, class_index=label)
        explained = panel.loc[np.append(rows, sample), FEATURES].reset_index(drop=True)
        shap[label] = WoodelfExplainer(trees, background).shap_values(explained, verbose=False)
    values = {"initial": shap[POOR][: len(firsts)]}
    for kind, (start, end) in processes.items():
        values[kind] = shap[STABLE][ends.searchsorted(end)] - shap[STABLE][ends.searchsorted(start)]
    alphas = {
        kind: rows / np.abs(rows).sum(axis=1, keepdims=True).clip(min=1e-12)
        for kind, rows in values.items()
    }
    return alphas, sum(map(len, shap.values()))


def cluster(points):
    """Everyone's type, with k by silhouette, and the bootstrap ARI."""
    random = np.random.default_rng(0)
    sample = random.choice(points, min(SAMPLE, len(points)), replace=False)
    distances = pairwise_distances(sample)
    trials = [kmedoids.fasterpam(distances, k, random_state=0) for k in CANDIDATES]
    best = max(trials, key=lambda trial: kmedoids.silhouette(distances, trial.labels)[0])
    agreements = []
    for _ in range(BOOTSTRAPS):
        drawn = random.choice(points, len(sample))
        refit = kmedoids.fasterpam(pairwise_distances(drawn), len(best.medoids), random_state=0)
        labels = pairwise_distances_argmin(sample, drawn[refit.medoids])
        agreements.append(adjusted_rand_score(best.labels, labels))
    return pairwise_distances_argmin(points, sample[best.medoids]), np.mean(agreements)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("panel")
    seconds = {}

    def timed(step, work, *arguments):
        began = time.perf_counter()
        result = work(*arguments)
        seconds[step] = time.perf_counter() - began
        return result

    panel = timed("read", read, parser.parse_args().panel)
    model, auc = timed("classify", classify, panel)
    alphas, explained = timed("explain", explain, panel, model)
    types = timed("cluster", lambda: {kind: cluster(points) for kind, points in alphas.items()})
    result = {"seconds": seconds, "macro_auc": auc, "rows": len(panel), "explained_rows": explained}
    print(json.dumps(result | {"cases": {kind: len(found[0]) for kind, found in types.items()}}))


if __name__ == "__main__":
    main()
