"""A first run at ten times the size, from a CSV for each year; then under a memory limit."""

import shutil
import tempfile
from pathlib import Path

from benchmarks import panel
from benchmarks.harness import Measured, households_argument, report
from benchmarks.whole_run import first_run, new_workspace, settled

TIGHT = '[resources]\nmemory_limit = "500MB"\n'


def run_on(root: Path, households: int, settings: str = "") -> Measured:
    new_workspace(root, panel.settings() + settings)
    for year, wave in zip(panel.YEARS, panel.waves(households), strict=True):
        wave.write_csv(root / "inbox" / f"{year}.csv")
        settled(root / "inbox" / f"{year}.csv")
    measured = first_run(root, f"{households:,} households" + ", DuckDB in 500 MB" * bool(settings))
    shutil.rmtree(root)
    return measured


def main(households: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "workspace")
        small = run_on(root, households)
        large = run_on(root, 10 * households)
        report("growth in time", large.seconds / small.seconds, "x", 11)
        report("peak memory at ten times the size", large.peak_gb, "GB", 8)
        run_on(root, households, TIGHT)


if __name__ == "__main__":
    main(households_argument(__doc__))
