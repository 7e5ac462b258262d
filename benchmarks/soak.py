"""Feeds a real daemon a correction a cycle, and watches what it uses. Linux only."""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.harness import report
from tests.county import County
from tests.daemon_process import DaemonProcess, wait_for
from tests.mail_server import MailServer
from tests.small_county import WITH_MODEL_LEADS, mail_section, wave


def disk_megabytes(county: County) -> float:
    """All but the archive, which grows by design."""
    files = [
        path for path in county.root.rglob("*") if county.workspace.archive not in path.parents
    ]
    return sum(path.stat().st_size for path in files if path.is_file()) / 1e6


def soak(folder: Path, cycles: int) -> dict[str, list[float]]:
    county = County(folder / "county")
    series: dict[str, list[float]] = {"memory": [], "open files": [], "disk": [], "store": []}
    with MailServer(folder) as server:
        county.configure(WITH_MODEL_LEADS + mail_section(server) + '[schedule]\nevery = "1s"')
        county.drop("history.csv", [row for year in range(2019, 2023) for row in wave(year)])
        with DaemonProcess(county.root) as daemon:
            for cycle in range(cycles):
                rows = wave(2022, ["North"], poor=4 + cycle % 2, seed=cycle)
                county.drop(f".{cycle}", rows).rename(arrived := replacement(county, cycle))
                wait_for(lambda: not arrived.exists())
                daemon.wait_for_runs()
                series["memory"].append(daemon.megabytes())
                series["open files"].append(daemon.open_files())
                series["disk"].append(disk_megabytes(county))
                series["store"].append(county.workspace.store.stat().st_size / 1e6)
        results = daemon.results()
    report("cycles, each with a new file", cycles, "", at_least=200)
    report("runs that did not end well", len(results) - results.count("fine"), "", at_most=0)
    report("messages delivered", len(server.messages), "")
    return series


def replacement(county: County, cycle: int) -> Path:
    folder = county.workspace.inbox / "replace"
    folder.mkdir(exist_ok=True)
    return folder / f"north-{cycle}.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cycles", type=int, default=200)
    cycles = parser.parse_args().cycles
    with tempfile.TemporaryDirectory() as folder:
        series = soak(Path(folder), cycles)
    report("the daemon's memory, at its highest", max(series["memory"]), "MB", at_most=80)
    quarter = max(1, cycles // 4)
    for name, values in series.items():
        # The first quarter is left out, as files and caches are still reaching their size.
        early, late = median(values[quarter : 2 * quarter]), median(values[-quarter:])
        unit = "" if name == "open files" else "MB"
        report(f"{name}, median of the second quarter", early, unit)
        flat = None if name == "store" else early * 1.05
        report(f"{name}, median of the last quarter", late, unit, at_most=flat)


if __name__ == "__main__":
    main()
