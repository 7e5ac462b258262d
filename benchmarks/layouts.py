"""The demo, and first runs on the synthetic county in each of the registry's layouts."""

import tempfile
from pathlib import Path

from benchmarks.harness import PREFECTURE, households_argument, povwatch, report, stage_seconds
from benchmarks.whole_run import first_run, later_commands, show
from povwatch.demo.workspace import make_demo
from povwatch.workspace import Workspace


def main(households: int) -> None:
    # Merely writing twelve years of a prefecture as workbooks would take an hour.
    workbook_years = 12 if households <= 10_000 else 1
    cases = [
        ("person", "xlsx", workbook_years),
        ("household", "xlsx", workbook_years),
        ("household", "csv", 12),
        ("both", "csv", 12),
    ]
    with tempfile.TemporaryDirectory() as folder:
        demo = Path(folder, "demo")
        show("demo", povwatch(demo, "demo", demo), 30)
        for layout, form, years in cases:
            workspace = Workspace(Path(folder, f"{layout}-{form}"))
            options = {"layout": layout, "file_format": form, "years": years}
            make_demo(workspace, households, language="zh", **options)
            first_run(workspace.root, f"{households:,} x {years}, layout {layout}, {form}")
        pages = list(workspace.out.glob("*/*/index.html"))
        report(f"writing {len(pages)} townships", stage_seconds(workspace.root)["reports"], "s", 8)
        report("largest township page", max(page.stat().st_size for page in pages) / 1e3, "KB", 300)
        later_commands(workspace.root, targets=households == PREFECTURE)


if __name__ == "__main__":
    main(households_argument(__doc__))
