"""The demo, and first runs on the synthetic county in each of the registry's layouts."""

import tempfile
from pathlib import Path

from benchmarks.harness import PREFECTURE, households_argument, povwatch, report, stage_seconds
from benchmarks.whole_run import first_run, later_commands, show
from povwatch.demo.workspace import make_demo
from povwatch.workspace import Workspace


def main(households: int) -> None:
    cases = [("household", "csv"), ("both", "csv")]
    # Merely writing a prefecture's twelve years as workbooks takes an hour; `intake` times one.
    if households <= 10_000:
        cases = [("household", "xlsx"), ("both", "xlsx"), *cases]
    with tempfile.TemporaryDirectory() as folder:
        demo = Path(folder, "demo")
        show("demo", povwatch(demo, "demo", demo), 30)
        for layout, form in cases:
            workspace = Workspace(Path(folder, f"{layout}-{form}"))
            options = {"layout": layout, "file_format": form, "years": 12}
            make_demo(workspace, households, language="zh", **options)
            first_run(workspace.root, f"{households:,} x 12, layout {layout}, {form}")
        pages = list(workspace.out.glob("*/*/index.html"))
        report(f"writing {len(pages)} townships", stage_seconds(workspace.root)["reports"], "s", 8)
        report("largest township page", max(page.stat().st_size for page in pages) / 1e3, "KB", 300)
        later_commands(workspace.root, targets=households == PREFECTURE)


if __name__ == "__main__":
    main(households_argument(__doc__))
