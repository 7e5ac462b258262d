"""One household's story, as text, from the published database."""

from povwatch.database import open_published
from povwatch.errors import UsageError
from povwatch.reports.rendering import Renderer
from povwatch.settings import load_settings
from povwatch.workspace import Workspace


def story(workspace: Workspace, household: str) -> str:
    settings = load_settings(workspace.settings_file)
    with open_published(workspace) as db:
        present = db.rows("explain/present", household=household)
        if not present:
            raise UsageError("explain.unknown", household=household)
        return Renderer(settings)(
            "story.txt",
            now=present[0],
            history=db.rows("explain/history", household=household),
            leads=db.query("from leads where household_id = ? order by raised_on", [household]),
        )
