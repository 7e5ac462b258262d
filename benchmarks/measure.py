"""The Alkire-Foster toolbox and the cookbook, on a synthetic panel with 12 indicators."""

import re
import tempfile
from pathlib import Path

from benchmarks import harness, panel
from povwatch.database import open_published
from povwatch.workspace import Workspace

COOKBOOK = Path(__file__).parents[1] / "docs" / "cookbook.md"


def main() -> None:
    households = harness.households_argument(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        workspace.prepare()
        # Without features the models have nothing to do, and the measures have no less.
        settings = re.sub(r"\[features\].*?(?=\[)", "", panel.settings(), flags=re.S)
        # The default limit at this size. Stating it keeps other stages off the timed ones' cores.
        workspace.settings_file.write_text(f'{settings}[resources]\nmemory_limit = "900MB"\n')
        panel.write_panel(workspace.inbox / "panel.csv", households)
        harness.povwatch(workspace.root, "run")
        stages = harness.stage_seconds(workspace.root)
        print(f"{households:,} households x {len(panel.YEARS)} years, synthetic")
        for stage in ("measure", "dynamics"):
            harness.report(f"stage {stage}", stages[stage], "s")
        harness.report("the whole toolbox", stages["measure"] + stages["dynamics"], "s", at_most=6)
        recipes = re.findall(r"^## (.*?)\n.*?```sql\n(.*?)```", COOKBOOK.read_text(), re.S | re.M)
        for question, sql in recipes:
            harness.report(question[:56], _first_answer(workspace, sql), "s", at_most=0.5)
        command = harness.povwatch(workspace.root, "query", recipes[0][1])
        harness.report("povwatch query, the whole process", command.seconds, "s", at_most=1)


def _first_answer(workspace: Workspace, sql: str) -> float:
    """On a new connection, so that no earlier query has loaded the data."""
    with open_published(workspace) as db:
        return harness.seconds(lambda: db.execute(sql))


if __name__ == "__main__":
    main()
