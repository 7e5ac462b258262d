"""Typing and storing a person list of 110 columns, beside merely reading it as text.

The list is the synthetic county's custom query, widened with undeclared columns. Each figure
comes from a process of its own, and leaves out Python's start and the imports.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import fastexcel
import polars as pl
import xlsxwriter

import povwatch.intake.batch  # noqa: F401
from benchmarks.harness import households_argument, process, report, seconds
from povwatch.demo.county import write_county
from povwatch.demo.workspace import demo_settings
from povwatch.intake.inbox import take_in
from povwatch.pipeline import locked_run
from povwatch.workspace import Workspace

COLUMNS = 110
# By file: the peer, how many times its time is allowed, and how many GB.
TARGETS = {
    "utf8.csv": ("polars", 4, 2),
    "gb18030.csv": ("polars", 2, 2),
    "people.xlsx": ("fastexcel", 1.3, 3),
}


def write(folder: str, households: str) -> int:
    root = Path(folder)
    county = write_county(root, int(households), years=1, layout="person", medical_list=False)
    people = pl.concat(pl.read_csv(part, infer_schema=False, skip_lines=2) for part in county.files)
    people = people.with_columns(
        pl.nth(number % people.width).alias(f"其他{number}")
        for number in range(people.width, COLUMNS)
    )
    text = people.write_csv()
    (root / "utf8.csv").write_bytes(text.encode())
    (root / "gb18030.csv").write_bytes(text.encode("gb18030"))
    with xlsxwriter.Workbook(root / "people.xlsx", {"use_zip64": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, people.columns)
        for number, row in enumerate(people.iter_rows(), start=1):
            sheet.write_row(number, 0, row)
    return people.height


def peer(file: str) -> float:
    if file.endswith(".xlsx"):
        options = {"header_row": None, "dtypes": "string"}
        return seconds(lambda: fastexcel.read_excel(file).load_sheet(0, **options).to_polars())
    return seconds(lambda: pl.read_csv(file, infer_schema=False, encoding=Path(file).stem))


def ours(file: str) -> float:
    """From the file in the inbox to its rows committed, its copy archived and its receipt."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        (workspace.inbox / "2025").mkdir(parents=True)
        workspace.settings_file.write_text(demo_settings("en"), encoding="utf-8")
        os.utime(shutil.copy(file, workspace.inbox / "2025"), (0, 0))
        with locked_run(workspace) as run:
            taken = seconds(lambda: take_in(run))
            assert not run.problems and run.db.value("select people from store.extracts")
    return taken


def apart(step: str, *arguments: object) -> tuple[float, float]:
    measured = process("-m", "benchmarks.intake", step, *arguments)
    return float(measured.output), measured.peak_gb


def main() -> None:
    households = households_argument(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        print(f"{apart('write', folder, households)[0]:,.0f} synthetic people, {COLUMNS} columns")
        for name, (peer_name, times, memory) in TARGETS.items():
            repeats = range(1 if name.endswith(".xlsx") else 3)
            theirs = min(apart("peer", Path(folder, name))[0] for _ in repeats)
            taken, peak = min(apart("ours", Path(folder, name)) for _ in repeats)
            report(f"{name}: {peer_name} reads it as text", theirs, "s")
            report(f"{name}: typed and stored", taken, "s")
            report(f"{name}: against {peer_name}", taken / theirs, "times", at_most=times)
            report(f"{name}: peak memory", peak, "GB", at_most=memory)


if __name__ == "__main__":
    steps = {step.__name__: step for step in (write, peer, ours)}
    if sys.argv[1:] and sys.argv[1] in steps:
        print(steps[sys.argv[1]](*sys.argv[2:]))
    else:
        main()
