"""Lays out a Sankey diagram of paths. Across is in per cent of the width; down is in pixels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

_FLOW_HEIGHT = 360  # Of all households together.
_LABEL_HEIGHT, _GAP, _TOP = 13, 4, 22
_LAST_COLUMN, _NODE_WIDTH = 82, 2
_THINNEST = 0.1


@dataclass
class Node:
    code: str
    share: float
    x: float
    y: float
    height: float
    arrived: float = 0
    departed: float = 0


def layout(paths: Sequence[tuple[Sequence[str], int]]) -> dict[str, Any]:
    """`paths` holds each path's steps and its households. A column is a step."""
    total = sum(count for _, count in paths)
    sizes: Counter[tuple[int, str]] = Counter()
    flows: Counter[tuple[tuple[int, str], tuple[int, str]]] = Counter()
    for steps, count in paths:
        sizes.update(dict.fromkeys(enumerate(steps), count))
        flows.update(dict.fromkeys(pairwise(enumerate(steps)), count))
    columns = max(step for step, _ in sizes) + 1
    across = [_LAST_COLUMN * step / max(columns - 1, 1) for step in range(columns)]
    bottoms = [float(_TOP)] * columns
    nodes = {}
    for step, code in sorted(sizes, key=_order):
        share = sizes[step, code] / total
        height = share * _FLOW_HEIGHT
        room = max(height, _LABEL_HEIGHT)
        nodes[step, code] = Node(
            code, share, across[step], bottoms[step] + (room - height) / 2, height
        )
        bottoms[step] += room + _GAP
    ribbons = []
    for source, target in sorted(flows, key=lambda flow: (_order(flow[0]), _order(flow[1]))):
        start, end, height = (
            nodes[source],
            nodes[target],
            flows[source, target] / total * _FLOW_HEIGHT,
        )
        if height >= _THINNEST:
            ribbons.append({"to": end.code[0], "outline": _ribbon(start, end, height)})
        start.departed += height
        end.arrived += height
    return {
        "nodes": list(nodes.values()),
        "ribbons": ribbons,
        "columns": across,
        "node_width": _NODE_WIDTH,
        "height": round(max(bottoms)),
    }


def _order(node: tuple[int, str]) -> tuple[int, int, int]:
    step, code = node
    return step, "ISUR".index(code[0]), int(code[1:] or 0)


def _ribbon(start: Node, end: Node, height: float) -> str:
    left, right = start.x + _NODE_WIDTH, end.x
    middle = (left + right) / 2
    near, far = start.y + start.departed, end.y + end.arrived
    top = (left, near, middle, near, middle, far, right, far)
    bottom = (middle, far + height, middle, near + height, left, near + height)
    return "M{} {}C{} {} {} {} {} {}v{}C{} {} {} {} {} {}Z".format(
        *(round(value, 1) for value in (*top, height, *bottom))
    )
