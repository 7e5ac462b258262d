"""The compiled loops of exact interventional TreeSHAP. `treeshap` is the way in.

Each distinct feature on a path has a lane, 0 to 7. A row's pattern at a node is one byte, with a
bit set for each lane whose conditions the row fails. A leaf's Shapley values depend on a row only
through that byte, so they are tabled once, and explaining a row is adding table rows.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

LANES = 8
BLOCK = 512  # Rows walked together: their sums and one table stay in the first-level cache.
LANE_ENDS = 255  # In place of a split: the lane's subtree is over, so its sum goes to its feature.

SPLIT = np.dtype(
    [
        ("feature", np.int32),
        ("threshold", np.float32),
        ("blank_goes_right", np.bool_),
        ("place", np.uint8),  # Twice the depth, plus one for a right child.
        ("lane", np.uint8),
        ("lanes_above", np.uint8),
        ("left_leaf", np.float32),  # Zero where the child is another split.
        ("right_leaf", np.float32),
        ("table_rows", np.int32),  # Zero where neither child is a leaf.
    ],
    align=True,
)


def _compiled(function: Callable[..., None]) -> Any:
    try:
        return numba.njit(function, nogil=True, cache=True)
    except RuntimeError:  # Neither the package nor the home folder can hold the cache.
        return numba.njit(function, nogil=True)


def _add_row_signature(_: Any, target: Any, row: Any, source: Any, other: Any, scale: Any) -> Any:
    """target[row] += scale * source[other] as one vector operation, which numba does not find."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), LANES)

        def address(position: int) -> Any:
            array = context.make_array(signature.args[position])(context, builder, values[position])
            return builder.gep(
                builder.bitcast(array.data, vector.as_pointer()), [values[position + 1]]
            )

        first = builder.insert_element(vector(None), values[4], ir.IntType(32)(0))
        scales = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
        term = builder.fmul(builder.load(address(2), align=4), scales)
        builder.store(builder.fadd(builder.load(address(0), align=4), term), address(0), align=4)

    return numba.void(target, numba.intp, source, numba.intp, numba.float32), generate


_add_row: Any = intrinsic(_add_row_signature)


@_compiled
def _branch(split: Any, column: Any, patterns: Any, rows: int) -> None:
    """Pass the rows' patterns to both children; the last row of `patterns` gets the table row."""
    threshold, blank_goes_right = split.threshold, split.blank_goes_right
    lane, side = np.uint8(1 << split.lane), np.uint8(1 << split.lanes_above)
    own, table_row = patterns[split.place], patterns[-1]
    left, right = patterns[(split.place | 1) + 1], patterns[(split.place | 1) + 2]
    for row in range(rows):
        value, pattern = column[row], own[row]
        goes_right = (value >= threshold) | ((value != value) & blank_goes_right)
        left[row] = pattern | (lane * goes_right)
        right[row] = pattern | (lane * (not goes_right))
        table_row[row] = pattern | (side * goes_right)


@_compiled
def fill_tables(
    splits: Any, background: Any, weights: Any, patterns: Any, counts: Any, leaf: Any, tables: Any
) -> None:
    """Table each split's leaves, siblings together, by the split's pattern and the side taken."""
    rows = background.shape[1]
    start = 0
    for position in range(len(splits)):
        split = splits[position]
        if split.place == LANE_ENDS:
            continue
        _branch(split, background[split.feature], patterns, rows)
        above = 1 << split.lanes_above
        size = above * 2 if split.lane == split.lanes_above else above
        for side in range(2):
            value = split.right_leaf if side else split.left_leaf
            if value == 0:
                continue
            for row in range(rows):
                counts[patterns[(split.place | 1) + 1 + side, row]] += 1
            for pattern in range(size):
                for lane in range(LANES):
                    leaf[pattern, lane] = 0
            for theirs in range(size):
                # The leaf is out of reach where both rows fail a lane: visit only the others.
                free = (size - 1) & ~theirs
                ours = free
                while counts[theirs]:
                    _add_row(leaf, ours, weights, theirs * 256 + ours, counts[theirs])
                    if ours == 0:
                        counts[theirs] = 0
                    ours = (ours - 1) & free
            for row in range(split.table_rows):
                fails = (row >= above) != (side == 1)
                pattern = (row & (above - 1)) | (fails << split.lane)
                _add_row(tables, start + row, leaf, pattern, value / rows)
        start += split.table_rows


@_compiled
def add_tables(splits: Any, tables: Any, blocks: Any, patterns: Any, sums: Any, shap: Any) -> None:
    """Add the splits' values to `shap`. It and `blocks` are block x feature x row."""
    table_row = patterns[-1]
    for block in range(len(blocks)):
        start = 0
        for position in range(len(splits)):
            split = splits[position]
            if split.place == LANE_ENDS:
                total, lane = shap[block, split.feature], split.lane
                for row in range(BLOCK):
                    total[row] += sums[row * LANES + lane]
                    sums[row * LANES + lane] = 0
                continue
            _branch(split, blocks[block, split.feature], patterns, BLOCK)
            if split.table_rows:
                for row in range(BLOCK):
                    _add_row(sums, row, tables, start + table_row[row], 1)
                start += split.table_rows
