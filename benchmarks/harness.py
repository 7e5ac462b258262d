"""Times a function or a whole process, and prints the figure beside its target."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from povwatch.database import open_published
from povwatch.workspace import Workspace

PREFECTURE = 107_637


class Measured(NamedTuple):
    seconds: float
    peak_gb: float
    output: str


def households_argument(description: str | None, default: int = PREFECTURE) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--households", type=int, default=default)
    return parser.parse_args().households


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best wall time of some repeats."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def process(*arguments: object) -> Measured:
    """Runs Python with these arguments, for its wall time and peak resident memory."""
    began = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True
    )
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed:\n{output}")
    return Measured(time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e9, output)


def povwatch(workspace: Path, *arguments: object) -> Measured:
    return process("-m", "povwatch", *arguments, "--workspace", workspace)


def stage_seconds(workspace: Path) -> dict[str, float]:
    """How long each stage took when it last ran."""
    with open_published(Workspace(workspace)) as db:
        return {
            row["stage"]: row["seconds"] for row in db.query("from stages order by finished_at")
        }


def report(
    name: str, value: float, unit: str, at_most: float | None = None, at_least: float | None = None
) -> None:
    verdict = ""
    if at_most is not None:
        verdict = f"at most {at_most:.3g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"at least {at_least:.3g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"{name:<58}{value:>10.3f} {unit:<6}{verdict}", flush=True)
