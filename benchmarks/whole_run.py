"""Every command that a user calls, on the household panel, beside the peer."""

import io
import json
import os
import tempfile
import time
from pathlib import Path

import polars as pl

from benchmarks import panel, pathways
from benchmarks.harness import (
    PREFECTURE,
    Measured,
    households_argument,
    povwatch,
    process,
    report,
    stage_seconds,
)


def settled(path: Path) -> None:
    os.utime(path, (time.time() - 600,) * 2)


def new_workspace(root: Path, settings: str) -> Path:
    (root / "inbox").mkdir(parents=True)
    (root / "povwatch.toml").write_text(settings, encoding="utf-8")
    return root


def show(name: str, measured: Measured, at_most: float | None = None) -> None:
    report(f"{name} ({measured.peak_gb:.2f} GB)", measured.seconds, "s", at_most)


def first_run(workspace: Path, name: str) -> Measured:
    measured = povwatch(workspace, "run")
    show(name, measured)
    stages = stage_seconds(workspace)
    print("   ", ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in stages.items()))
    return measured


def later_commands(workspace: Path, targets: bool) -> None:
    """The commands that do not depend on the layout of the extracts."""
    quick = 1 if targets else None
    leads = povwatch(workspace, "query", "--format", "csv", "from leads limit 100").output
    leads = pl.read_csv(io.StringIO(leads), infer_schema=False)
    returned = workspace / "inbox" / "returned.xlsx"
    leads.select(pl.col("lead_id").alias("Lead ID"), Result=pl.lit("No risk")).write_excel(returned)
    settled(returned)
    show("run that takes in visit results", povwatch(workspace, "run"), 5 if targets else None)
    show("idle run", povwatch(workspace, "run"), quick)
    show("status", povwatch(workspace, "status"), quick)
    question = "from poverty_measures where level = 'township'"
    show("query", povwatch(workspace, "query", question), quick)
    show("explain", povwatch(workspace, "explain", leads["household_id"][0]), quick)
    show("check", povwatch(workspace, "check"))
    show("backup", povwatch(workspace, "backup", workspace.parent / f"{workspace.name}.backup"))


def main(households: int) -> None:
    targets = households == PREFECTURE
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        whole = new_workspace(scratch / "whole", panel.settings())
        csv = panel.write_panel(scratch / "panel.csv", households)
        settled(csv)
        os.link(csv, whole / "inbox" / csv.name)
        print(f"Household panel, CSV: {households:,} households x 12 years x 36 features")
        first = first_run(whole, "first run")
        if targets:
            peer = process("-m", "benchmarks.peer", csv)
            show("the peer", peer)
            pathways.compare(whole, json.loads(peer.output))
            report(
                "first run, times as fast as the peer", peer.seconds / first.seconds, "x", None, 2
            )
            report("first run, peak memory", first.peak_gb, "GB", 2)

        rows = pl.scan_csv(csv, infer_schema=False)
        last_year = pl.col("year") == str(panel.YEARS[-1])
        correction = whole / "inbox" / "correction.csv"
        raised = pl.col("income").cast(float) + 100
        rows.filter(last_year, township="Township 1").with_columns(raised).sink_csv(correction)
        settled(correction)
        limit = first.seconds / 5 if targets else None
        show("run that corrects one township", povwatch(whole, "run"), limit)
        later_commands(whole, targets)
        if households <= PREFECTURE:
            show("check FILE", povwatch(whole, "check", csv))
            show("evaluate", povwatch(whole, "evaluate"))

        growing = new_workspace(scratch / "growing", panel.settings())
        for name, part in (("earlier.csv", ~last_year), ("last.csv", last_year)):
            rows.filter(part).sink_csv(growing / "inbox" / name)
            settled(growing / "inbox" / name)
            added = povwatch(growing, "run")
        show("run that adds a year", added, first.seconds / 2 if targets else None)


if __name__ == "__main__":
    main(households_argument(__doc__))
