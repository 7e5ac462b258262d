"""Kills runs at random moments, and checks after each that nothing was lost. Linux only."""

import argparse
import logging
import tempfile
from pathlib import Path

from benchmarks.harness import report
from tests.faults.kills import kill_runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        tally = kill_runs(Path(folder), arguments.kills, arguments.seed)
    report("kills after which the next run matched", tally.pop("kills"), "", at_least=100)
    for name, count in sorted(tally.items()):
        report(name, count, "")


if __name__ == "__main__":
    main()
