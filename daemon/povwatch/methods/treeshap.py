"""Exact interventional SHAP values of an XGBoost model's margin."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import factorial
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from xgboost import Booster

from povwatch.methods.arrays import Floats
from povwatch.methods.shap_kernel import BLOCK, LANE_ENDS, LANES, SPLIT, add_tables, fill_tables

MAX_DEPTH = LANES
_TABLE_ROWS_AT_ONCE = 1 << 16  # 2 MB, so that a batch of trees is read from cache.


class TreeExplainer:
    """Explains one output of a model against background rows. Blanks are NaN."""

    def __init__(self, model: Booster, background: Floats, output: int = 0) -> None:
        forest = json.loads(model.save_raw("json"))["learner"]["gradient_booster"]["model"]
        self._background = np.ascontiguousarray(background.T, dtype=np.float32)
        self._batches = _batches(
            [
                _splits(tree)
                for tree, its_output in zip(forest["trees"], forest["tree_info"], strict=True)
                if its_output == output
            ]
        )

    def shap_values(self, rows: Floats) -> Floats:
        """Rows x features. Each row sums to its margin less the background's mean margin."""
        count, features = rows.shape
        if features != len(self._background):
            raise ValueError(f"{features} features given; the model has {len(self._background)}")
        padded = np.zeros((-(-count // BLOCK) * BLOCK, features), dtype=np.float32)
        padded[:count] = rows
        blocks = np.ascontiguousarray(padded.reshape(-1, BLOCK, features).transpose(0, 2, 1))
        shap = np.zeros_like(blocks)
        threads = max(1, min(len(blocks), getattr(numba.config, "NUMBA_NUM_THREADS", 1)))
        # Threads share out rows, not trees, so their number cannot change a sum.
        parts = list(
            zip(np.array_split(blocks, threads), np.array_split(shap, threads), strict=True)
        )
        with ThreadPoolExecutor(threads) as pool:
            for splits in self._batches:
                tables = self._tables(splits)
                for job in [pool.submit(_add, splits, tables, *part) for part in parts]:
                    job.result()
        return shap.transpose(0, 2, 1).reshape(-1, features)[:count]

    def _tables(self, splits: NDArray[np.void]) -> Floats:
        tables = _aligned_zeros(int(splits["table_rows"].sum()))
        patterns = _patterns(self._background.shape[1])
        counts = np.zeros(256, dtype=np.float32)
        leaf = _aligned_zeros(256)
        fill_tables(splits, self._background, _shapley_weights(), patterns, counts, leaf, tables)
        return tables


def _add(splits: NDArray[np.void], tables: Floats, blocks: Floats, shap: Floats) -> None:
    add_tables(splits, tables, blocks, _patterns(BLOCK), _aligned_zeros(BLOCK).ravel(), shap)


def _patterns(rows: int) -> NDArray[np.uint8]:
    return np.zeros((2 * (MAX_DEPTH + 1) + 1, rows), dtype=np.uint8)


def _aligned_zeros(rows: int) -> Floats:
    """Rows of lanes, none of which straddles two cache lines."""
    spare = np.zeros((rows + 1) * LANES, dtype=np.float32)
    start = -spare.ctypes.data // spare.itemsize % LANES
    return spare[start : start + rows * LANES].reshape(rows, LANES)


@cache
def _shapley_weights() -> Floats:
    """Each lane's share of a leaf, by the background row's pattern and the explained row's.

    The leaf is reached when the coalition holds every lane that the background row fails, and
    none that the explained row fails.
    """
    bits = (np.arange(256)[:, None] >> np.arange(LANES)) & 1
    needed, barred = bits.sum(axis=1)[:, None], bits.sum(axis=1)[None, :]
    factorials = np.array([factorial(n) for n in range(2 * LANES + 1)], dtype=float)
    orders = factorials[needed + barred]
    gain = factorials[needed - 1] * factorials[barred] / orders
    loss = factorials[needed] * factorials[barred - 1] / orders
    weights = gain[:, :, None] * bits[:, None, :] - loss[:, :, None] * bits[None, :, :]
    return np.asarray(weights.reshape(-1, LANES), dtype=np.float32)


def _splits(tree: dict[str, Any]) -> NDArray[np.void]:
    """A tree's splits, depth first, each lane closed after the split that opened it."""
    left, right, values = tree["left_children"], tree["right_children"], tree["split_conditions"]
    splits: list[tuple[Any, ...]] = []

    def visit(node: int, depth: int, side: int, path: tuple[int, ...]) -> None:
        if left[node] < 0:
            return
        if depth == MAX_DEPTH:
            raise ValueError(f"trees deeper than {MAX_DEPTH} cannot be explained")
        feature = tree["split_indices"][node]
        below = path if feature in path else (*path, feature)
        leaves = [values[child] if left[child] < 0 else 0 for child in (left[node], right[node])]
        condition = (feature, values[node], not tree["default_left"][node])
        position = (2 * depth + side, below.index(feature), len(path))
        splits.append((*condition, *position, *leaves, 2 << len(path) if any(leaves) else 0))
        visit(left[node], depth + 1, 0, below)
        visit(right[node], depth + 1, 1, below)
        if below is not path:
            splits.append((feature, 0, False, LANE_ENDS, len(path), 0, 0, 0, 0))

    visit(0, 0, 0, ())
    return np.array(splits, dtype=SPLIT)


def _batches(trees: list[NDArray[np.void]]) -> list[NDArray[np.void]]:
    batch_of = np.cumsum([tree["table_rows"].sum() for tree in trees]) // _TABLE_ROWS_AT_ONCE
    return [
        np.concatenate([trees[tree] for tree in np.flatnonzero(batch_of == batch)], dtype=SPLIT)
        for batch in np.unique(batch_of)
    ]
