"""Times a function or a whole process, and prints the figure beside its target."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from povwatch.database import open_published
from povwatch.workspace import Workspace

PREFECTURE = 107_637
# A child inherits its parent's peak memory, so a small process stands between them.
_LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call([sys.executable, *sys.argv[1:]])
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"\\n{time.perf_counter() - began} {peak}", file=sys.stderr)
sys.exit(status)
"""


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
    command = [sys.executable, "-c", _LAUNCHER, *map(str, arguments)]
    ended = subprocess.run(command, capture_output=True, text=True)
    if ended.returncode:
        raise SystemExit(f"{arguments} failed:\n{ended.stdout}{ended.stderr}")
    wall, kilobytes = ended.stderr.split()[-2:]
    return Measured(float(wall), int(kilobytes) * 1024 / 1e9, ended.stdout)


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
