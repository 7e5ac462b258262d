"""Every command that a user calls, on the household panel as one CSV, beside the peer."""

import json
import tempfile
from pathlib import Path

import polars as pl

from benchmarks import panel, pathways
from benchmarks.commands import (
    deliver,
    light_runs,
    new_workspace,
    other_commands,
    share_of,
    show,
    timed_run,
)
from benchmarks.harness import PREFECTURE, Measured, households_argument, povwatch, process, report

LAST = panel.YEARS[-1]


def main(households: int) -> None:
    targets = households == PREFECTURE
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        whole = new_workspace(scratch / "whole", panel.settings())
        (scratch / "sent").mkdir()
        csv = panel.write_panel(scratch / "sent" / "panel.csv", households)
        rows = pl.scan_csv(csv, infer_schema=False).cast({"year": pl.Int32})
        deliver(whole, [csv])
        print(f"Household panel, CSV: {households:,} households x 12 years x 36 features")
        first = timed_run(whole, "first run")
        if targets:
            _beside_the_peer(whole, csv, first)

        def send(workspace: Path, name: str, part: pl.LazyFrame) -> None:
            part.sink_csv(csv.with_name(f"{name}.csv"))
            deliver(workspace, [csv.with_name(f"{name}.csv")])

        for year in (LAST, LAST - 8):
            send(whole, f"corrected{year}", panel.correction(rows.filter(year=year)))
            share_of(
                first, whole, f"run that corrects a township's {year}", 0.2 if targets else None
            )
        # This one moves its county's printed rates, which the neighbours' pages show too.
        halved = panel.correction(rows.filter(year=LAST)).with_columns(pl.col("income") / 2)
        send(whole, "halved", halved)
        share_of(first, whole, "run that halves a township's incomes", 0.2 if targets else None)
        light_runs(whole, targets)
        other_commands(whole, csv, targets)
        show("evaluate", povwatch(whole, "evaluate"))

        # Once one indicator stands in another's column, the classifier has to learn the wave anew.
        last = rows.filter(year=LAST)
        changed = last.with_columns(x01="x04", x04="x01")
        for name, wave in (("adds a year", last), ("adds a year with swapped columns", changed)):
            growing = new_workspace(scratch / name, panel.settings())
            send(growing, f"before it {name}", rows.filter(pl.col("year") < LAST))
            povwatch(growing, "run")
            send(growing, name, wave)
            share_of(first, growing, f"run that {name}", 0.5 if targets else None)


def _beside_the_peer(workspace: Path, csv: Path, first: Measured) -> None:
    peer = process("-m", "benchmarks.peer", csv)
    show("the peer", peer)
    pathways.compare(workspace, json.loads(peer.output))
    report("first run, times as fast as the peer", peer.seconds / first.seconds, "x", at_least=2)
    report("first run, peak memory", first.peak_gb, "GB", 2)


if __name__ == "__main__":
    main(households_argument(__doc__))
