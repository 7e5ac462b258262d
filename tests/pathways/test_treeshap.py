import itertools
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
import shap
import xgboost

import povwatch
from povwatch.methods.treeshap import TreeExplainer


def random_model(seed, classes, depth, features):
    random = np.random.default_rng(seed)
    rows = random.normal(size=(1500, features)).astype(np.float32)
    rows[:, 0] = random.integers(3, size=len(rows))
    signal = rows @ random.normal(size=features) + rows[:, 0] * rows[:, 1]
    signal += random.normal(size=len(rows))
    labels = np.digitize(signal, np.quantile(signal, np.arange(1, classes) / classes))
    rows[random.random(rows.shape) < 0.15] = np.nan
    objective = (
        {"objective": "multi:softprob", "num_class": classes}
        if classes > 2
        else {"objective": "binary:logistic"}
    )
    settings = {"max_depth": depth, "min_child_weight": 0.1, "colsample_bytree": 0.8, "seed": seed}
    return xgboost.train(objective | settings, xgboost.DMatrix(rows, labels), 12), rows


def margins(model, rows):
    return model.inplace_predict(rows, predict_type="margin").reshape(len(rows), -1)


# Three features at depth 8 repeat on every path; twenty seldom do.
@pytest.mark.parametrize(
    ("seed", "classes", "depth", "features"),
    [(1, 3, 8, 20), (2, 2, 8, 3), (3, 3, 4, 9), (4, 2, 1, 5), (5, 3, 7, 4)],
)
def test_values_match_the_shap_library_and_sum_to_the_margin(seed, classes, depth, features):
    model, rows = random_model(seed, classes, depth, features)
    background, explained = rows[:60], rows[100:220]
    oracle = shap.TreeExplainer(model, background, feature_perturbation="interventional")
    expected = oracle.shap_values(explained, check_additivity=False).reshape(120, features, -1)
    for output in range(expected.shape[2]):
        explainer = TreeExplainer(model, background, output)
        assert np.abs(explainer.shap_values(explained) - expected[:, :, output]).max() < 1e-4
        totals = (
            explainer.shap_values(rows).sum(axis=1) + margins(model, background)[:, output].mean()
        )
        assert np.abs(totals - margins(model, rows)[:, output]).max() < 1e-4


def test_values_match_the_definition_over_all_coalitions():
    model, rows = random_model(6, 2, 6, 5)
    background, row = rows[:30], rows[40]
    expected = np.zeros(5)
    for order in itertools.permutations(range(5)):
        mixed = background.copy()
        for feature in order:
            before = margins(model, mixed).mean()
            mixed[:, feature] = row[feature]
            expected[feature] += (margins(model, mixed).mean() - before) / math.factorial(5)
    found = TreeExplainer(model, background).shap_values(row[None])
    assert found[0] == pytest.approx(expected, abs=1e-5)


def test_a_rows_values_depend_on_neither_its_neighbours_nor_the_threads(monkeypatch):
    model, rows = random_model(7, 2, 6, 8)
    explainer = TreeExplainer(model, rows[:50])
    alone = explainer.shap_values(rows[1200:1203])
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 3)
    assert np.array_equal(explainer.shap_values(rows)[1200:1203], alone)


def test_a_model_without_splits_or_no_rows_gives_zeros_of_the_right_shape():
    rows = np.ones((20, 3), dtype=np.float32)
    model = xgboost.train({}, xgboost.DMatrix(rows, np.arange(20)), 2)
    assert not TreeExplainer(model, rows).shap_values(rows).any()
    assert TreeExplainer(model, rows).shap_values(rows[:0]).shape == (0, 3)


def test_trees_too_deep_for_a_byte_are_refused():
    model, rows = random_model(8, 2, 12, 20)
    with pytest.raises(ValueError, match="deeper than 8"):
        TreeExplainer(model, rows[:10])


def test_it_works_where_no_folder_can_hold_the_compiled_code(tmp_path):
    # A file where each cache folder should be stops even a superuser, as permissions would not.
    package = shutil.copytree(
        Path(povwatch.__file__).parent, tmp_path / "povwatch", ignore=lambda *_: ["__pycache__"]
    )
    (package / "methods" / "__pycache__").touch()
    (tmp_path / "home").touch()
    home = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path / "home"))
    program = """
import numpy, xgboost
from povwatch.methods.treeshap import TreeExplainer
rows = numpy.arange(8.0)[:, None]
model = xgboost.train({}, xgboost.DMatrix(rows, rows), 2)
assert TreeExplainer(model, rows).shap_values(rows)[-1, 0] > 0
"""
    environment = os.environ | home | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert not list(tmp_path.rglob("*.nbi"))
