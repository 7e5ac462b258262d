"""Every command, on each data set in each layout and file format."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.commands import every_run, new_workspace, other_commands, show
from benchmarks.extracts import Extracts, county_extracts, panel_extracts
from benchmarks.harness import PREFECTURE, households_argument, povwatch, report
from benchmarks.workbooks import as_workbook


def every_command(root: Path, extracts: Extracts, targets: bool) -> Path:
    workspace = new_workspace(root / "workspace", extracts.settings)
    every_run(workspace, extracts, targets)
    other_commands(workspace, extracts.added[0], targets)
    pages = (workspace / "out").glob("*/*/index.html")
    report("largest township page", max(page.stat().st_size for page in pages) / 1e3, "KB", 300)
    return workspace


def main(households: int) -> None:
    targets = households == PREFECTURE
    with tempfile.TemporaryDirectory() as folder:
        demo, sent, root = Path(folder, "demo"), Path(folder, "sent"), Path(folder, "case")
        show("demo", povwatch(demo, "demo", demo), 30)
        for data, write in (("Panel", panel_extracts), ("County", county_extracts)):
            for layout, with_members in (("household sheets", False), ("person lists", True)):
                sent.mkdir()
                extracts = write(sent, households, with_members)
                print(f"\n{data} of {households:,}, {layout}, CSV")
                workspace = every_command(root, extracts, targets)
                # It reads only published rows, which layout and format do not change.
                if data == "County" and not with_members:
                    show("evaluate", povwatch(workspace, "evaluate"))
                shutil.rmtree(root)
                books = (list(map(as_workbook, files)) for files in extracts[1:])
                print(f"\n{data} of {households:,}, {layout}, xlsx")
                every_command(root, Extracts(extracts.settings, *books), targets)
                shutil.rmtree(root)
                shutil.rmtree(sent)


if __name__ == "__main__":
    main(households_argument(__doc__))
