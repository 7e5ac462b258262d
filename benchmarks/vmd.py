"""VMD of many short synthetic series, against vmdpy on every one of them."""

import numpy as np
from vmdpy import VMD

from benchmarks.harness import households_argument, report, seconds
from povwatch.methods.vmd import decompose

WAVES, MODES, PENALTY, TOLERANCE = 12, 3, 2000, 1e-7


def main() -> None:
    series = np.random.default_rng(0).random((households_argument(__doc__, 10_000), WAVES))
    first = seconds(lambda: decompose(series, MODES, PENALTY, tolerance=TOLERANCE))
    later = seconds(lambda: decompose(series, MODES, PENALTY, tolerance=TOLERANCE), repeats=3)
    theirs = seconds(lambda: [VMD(row, PENALTY, 0, MODES, 0, 1, TOLERANCE) for row in series])
    report(f"vmdpy, {len(series):,} series of {WAVES}", theirs, "s")
    report("povwatch, first call (compiles the loop)", first, "s")
    report("povwatch, later calls", later, "s")
    report("speed-up, first call", theirs / first, "times")
    report("speed-up, later calls", theirs / later, "times", at_least=20)


if __name__ == "__main__":
    main()
