"""The demo from start to end, and the synthetic county and its checks at a prefecture's size."""

import tempfile
from pathlib import Path

from benchmarks.harness import households_argument, povwatch, process, report, stage_seconds

YEARS = 12
_MAKE = """
import sys
from pathlib import Path
from povwatch.demo.workspace import make_demo
from povwatch.workspace import Workspace
make_demo(Workspace(Path(sys.argv[1])), int(sys.argv[2]), years=int(sys.argv[3]))
"""


def main() -> None:
    households = households_argument(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        demo, large = Path(scratch, "demo"), Path(scratch, "large")
        report("povwatch demo, with its defaults", povwatch(demo, "demo", demo).seconds, "s", 30)

        made = process("-c", _MAKE, large, households, YEARS)
        report(f"Writing {households:,} synthetic households x {YEARS} years", made.seconds, "s")
        report("  peak memory", made.peak_gb, "GB")
        povwatch(large, "run")
        seconds = stage_seconds(large)
        for stage in ("continuity", "jumps", "checks", "quality_workbook"):
            report(f"Stage {stage}", seconds[stage], "s")


if __name__ == "__main__":
    main()
