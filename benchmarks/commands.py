"""Times the commands that a user calls on a workspace."""

import io
import os
import time
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from benchmarks.extracts import Extracts
from benchmarks.harness import Measured, povwatch, report, stage_seconds


def new_workspace(root: Path, settings: str) -> Path:
    (root / "inbox").mkdir(parents=True)
    (root / "povwatch.toml").write_text(settings, encoding="utf-8")
    return root


def settled(path: Path) -> None:
    os.utime(path, (time.time() - 600,) * 2)


def deliver(workspace: Path, files: Iterable[Path]) -> None:
    """Each file keeps the name of its folder, which may be what gives its year."""
    for file in files:
        target = workspace / "inbox" / file.parent.name / file.name
        target.parent.mkdir(exist_ok=True)
        os.link(file, target)
        settled(target)


def show(name: str, measured: Measured, at_most: float | None = None) -> None:
    report(f"{name} ({measured.peak_gb:.2f} GB)", measured.seconds, "s", at_most)


def timed_run(workspace: Path, name: str) -> Measured:
    measured = povwatch(workspace, "run")
    show(name, measured)
    stages = stage_seconds(workspace)
    print("   ", ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in stages.items()))
    return measured


def share_of(first: Measured, workspace: Path, name: str, at_most: float | None) -> Measured:
    measured = timed_run(workspace, name)
    report("    as a share of the first run", measured.seconds / first.seconds, "", at_most)
    return measured


def every_run(workspace: Path, extracts: Extracts, targets: bool) -> dict[str, Measured]:
    deliver(workspace, extracts.first)
    first = timed_run(workspace, "first run")
    runs = {"first run": first}
    for name, files, share in (
        ("run that corrects a township", extracts.correction, 0.2),
        ("run that adds a year", extracts.added, 0.5),
    ):
        deliver(workspace, files)
        runs[name] = share_of(first, workspace, name, share if targets else None)
    return runs | light_runs(workspace, targets)


def light_runs(workspace: Path, targets: bool) -> dict[str, Measured]:
    returned = workspace / "inbox" / "returned.xlsx"
    ids = _some_leads(workspace).select(pl.col("lead_id").alias("Lead ID"))
    ids.with_columns(Result=pl.lit("No risk")).write_excel(returned)
    settled(returned)
    runs = {}
    for name, limit in (("run that takes in visit results", 5), ("idle run", 1)):
        runs[name] = povwatch(workspace, "run")
        show(name, runs[name], limit if targets else None)
    return runs


def other_commands(workspace: Path, extract: Path, targets: bool) -> None:
    quick = 1 if targets else None
    show("status", povwatch(workspace, "status"), quick)
    question = "from poverty_measures where level = 'township'"
    show("query", povwatch(workspace, "query", question), quick)
    household = _some_leads(workspace)["household_id"][0]
    show("explain", povwatch(workspace, "explain", household), quick)
    show("check", povwatch(workspace, "check"))
    show("check FILE", povwatch(workspace, "check", extract))
    show("backup", povwatch(workspace, "backup", workspace.parent / f"{workspace.name}.backup"))


def _some_leads(workspace: Path) -> pl.DataFrame:
    """A hundred, the open ones first, from all over the prefecture."""
    question = "from leads order by status = 'closed', hash(lead_id) limit 100"
    leads = povwatch(workspace, "query", "--format", "csv", question).output
    return pl.read_csv(io.StringIO(leads), infer_schema=False)
