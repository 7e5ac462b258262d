"""Writing the reports of 100 townships of 1,000 households."""

import tempfile
from pathlib import Path

from benchmarks.harness import households_argument, povwatch, report, stage_seconds
from povwatch.demo.workspace import make_demo
from povwatch.workspace import Workspace


def main(households: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        county = make_demo(workspace, households, language="zh", years=6)
        povwatch(workspace.root, "run")
        pages = list(workspace.out.glob("*/*/index.html"))
        print(f"{county.places.townships} townships, {households:,} households")
        report("townships and overview", stage_seconds(workspace.root)["reports"], "s", 8)
        report("largest township page", max(page.stat().st_size for page in pages) / 1e3, "KB", 300)


if __name__ == "__main__":
    main(households_argument(__doc__, 100_000))
