"""The folder that povwatch works in."""

import os
from pathlib import Path

from povwatch.files import private_folder

WORKSPACE_VARIABLE = "POVWATCH_WORKSPACE"


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.settings_file = self.root / "povwatch.toml"
        self.inbox = self.root / "inbox"
        self.archive = self.root / "archive"
        self.rejected = self.root / "rejected"
        self.out = self.root / "out"
        self.published = self.root / "povwatch.duckdb"
        self.state = self.root / "state"
        self.store = self.state / "store.duckdb"
        self.results = self.state / "results.duckdb"
        self.models = self.state / "models"
        self.errors = self.state / "errors"
        self.status_file = self.state / "status.json"
        self.lock_file = self.state / "run.lock"

    @classmethod
    def current(cls) -> "Workspace":
        """The one that the command line or the environment names, else the current folder."""
        return cls(Path(os.environ.get(WORKSPACE_VARIABLE) or "."))

    def prepare(self) -> None:
        self.inbox.mkdir(parents=True, exist_ok=True)
        for folder in (self.archive, self.rejected, self.out, self.state):
            # A folder that somebody made beforehand may be open to others.
            if private_folder(folder).stat().st_mode & 0o007:
                folder.chmod(0o700)
