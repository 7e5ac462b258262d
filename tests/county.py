"""A workspace as a test sees it."""

import csv
import io
import os
import shutil
import time
from pathlib import Path
from typing import NamedTuple

from povwatch.cli import dispatch
from povwatch.database import open_published
from povwatch.intake.withdraw import withdraw
from povwatch.pipeline import locked_run, run_once
from povwatch.workspace import Workspace


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class County:
    def __init__(self, root, capsys=None):
        self.root = root
        self.workspace = Workspace(root)
        self.workspace.inbox.mkdir(parents=True, exist_ok=True)
        self._capsys = capsys

    def configure(self, settings):
        self.workspace.settings_file.write_text(settings, encoding="utf-8")

    def copy_from(self, other):
        """Quicker than repeating the runs that made it."""
        shutil.copytree(other.root, self.root, dirs_exist_ok=True)
        return self

    def drop(self, name, content):
        """Puts a settled file in the inbox: text, bytes, another file, or a list of dicts."""
        if isinstance(content, Path):
            content = content.read_bytes()
        if isinstance(content, list):
            text = io.StringIO()
            writer = csv.DictWriter(text, list(content[0]))
            writer.writeheader()
            writer.writerows(content)
            content = text.getvalue()
        path = self.workspace.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (time.time() - 600,) * 2)
        return path

    def run(self, today=None, may_fail=False):
        """Runs once. A step that crashes fails the test, with its traceback."""
        run = run_once(self.workspace, today)
        failed = [problem.message for problem in run.problems if problem.kind == "failed"]
        details = [path.read_text() for path in self.workspace.errors.glob("*.txt")]
        assert may_fail or not failed, "\n".join(failed + details)
        return run

    def take_back(self, name):
        """Withdraws a file, without the run that the command adds."""
        with locked_run(self.workspace) as run:
            withdraw(run, name)

    def execute(self, sql):
        """Changes the daemon's own databases."""
        with locked_run(self.workspace) as run:
            run.db.execute(sql)

    def cli(self, *arguments):
        self._capsys.readouterr()
        status = dispatch([*map(str, arguments), "--workspace", str(self.root)])
        return Outcome(status, *self._capsys.readouterr())

    def query(self, sql, *parameters):
        """Rows of the published database, as dicts."""
        with open_published(self.workspace) as db:
            return db.query(sql, parameters)

    def rows(self, sql, *parameters):
        """The same, as tuples."""
        return [tuple(row.values()) for row in self.query(sql, *parameters)]

    def value(self, sql, *parameters):
        ((value,),) = self.rows(sql, *parameters)
        return value
