"""Times the commands that a user calls on a workspace."""

import io
import os
import time
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from benchmarks.extracts import Extracts
from benchmarks.harness import Measured, povwatch, report, stage_seconds

_ONE_LIST = "qualify dense_rank() over (order by county, township) = 1"
_SCATTERED = "order by status = 'closed', hash(lead_id) limit 100"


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
    folders = stage_seconds(workspace)["reports"]
    report("    writing the township folders", folders, "s", 8 if targets else None)
    runs = {"first run": first}
    for name, files, share in (
        ("run that corrects a township", extracts.correction, 0.2),
        ("run that adds a year", extracts.added, 0.5),
    ):
        deliver(workspace, files)
        runs[name] = share_of(first, workspace, name, share if targets else None)
    return runs | light_runs(workspace, targets)


def light_runs(workspace: Path, targets: bool) -> dict[str, Measured]:
    runs = {}
    for whose, chosen in (("a township's", _ONE_LIST), ("scattered", _SCATTERED)):
        returned, leads = workspace / "inbox" / f"{whose}.xlsx", _leads(workspace, chosen)
        results = leads.select(pl.col("lead_id").alias("Lead ID"), Result=pl.lit("No risk"))
        results.write_excel(returned)
        settled(returned)
        name = f"run that takes in {whose} visit results"
        runs[name] = povwatch(workspace, "run")
        show(name, runs[name], 5 if targets else None)
        print(f"    {len(leads)} results, of {leads.n_unique(['county', 'township'])} townships")
    runs["idle run"] = povwatch(workspace, "run")
    show("idle run", runs["idle run"], 1 if targets else None)
    return runs


def other_commands(workspace: Path, extract: Path, targets: bool) -> None:
    quick = 1 if targets else None
    show("status", povwatch(workspace, "status"), quick)
    question = "from poverty_measures where level = 'township'"
    show("query", povwatch(workspace, "query", question), quick)
    household = _leads(workspace, _SCATTERED)["household_id"][0]
    show("explain", povwatch(workspace, "explain", household), quick)
    show("check", povwatch(workspace, "check"))
    show("check FILE", povwatch(workspace, "check", extract))
    show("backup", povwatch(workspace, "backup", workspace.parent / f"{workspace.name}.backup"))


def _leads(workspace: Path, chosen: str) -> pl.DataFrame:
    leads = povwatch(workspace, "query", "--format", "csv", f"from leads {chosen}").output
    return pl.read_csv(io.StringIO(leads), infer_schema=False)
