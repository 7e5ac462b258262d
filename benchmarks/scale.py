"""The runs at ten times the size, from a CSV for each year; then one under a memory limit."""

import tempfile
from pathlib import Path

from benchmarks.commands import deliver, every_run, new_workspace, timed_run
from benchmarks.extracts import panel_extracts
from benchmarks.harness import PREFECTURE, Measured, households_argument, report

TIGHT = '[resources]\nmemory_limit = "500MB"\n'


def runs_on(households: int) -> dict[str, Measured]:
    print(f"\nPanel of {households:,}")
    with tempfile.TemporaryDirectory() as folder:
        extracts = panel_extracts(Path(folder), households, with_members=False)
        workspace = new_workspace(Path(folder, "workspace"), extracts.settings)
        return every_run(workspace, extracts, households == PREFECTURE)


def main(households: int) -> None:
    small, large = runs_on(households), runs_on(10 * households)
    for name in small:
        report(f"{name}: growth in time", large[name].seconds / small[name].seconds, "x", 11)
        report(f"{name}: peak memory", large[name].peak_gb, "GB", 8)
    with tempfile.TemporaryDirectory() as folder:
        extracts = panel_extracts(Path(folder), households, with_members=False)
        workspace = new_workspace(Path(folder, "workspace"), extracts.settings + TIGHT)
        deliver(workspace, extracts.first)
        timed_run(workspace, f"{households:,} households, DuckDB in 500 MB")


if __name__ == "__main__":
    main(households_argument(__doc__))
