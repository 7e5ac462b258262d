"""Keeps one step's failure from stopping the others."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from povwatch.errors import PovwatchError, Skipped
from povwatch.files import private_folder, write_atomically
from povwatch.run import Run
from povwatch.status.faults import full_disk


@contextmanager
def contained(run: Run, step: str) -> Iterator[None]:
    """Turns a failure into a problem of the run. A full disk ends the run instead."""
    try:
        yield
    except Skipped:
        raise
    except PovwatchError as error:
        if full_disk(error, run.workspace):
            raise
        run.problem("failed", step, error.render(run.say))
    except Exception as error:
        if fault := full_disk(error, run.workspace):
            raise fault from error
        # An error's own text may quote a cell, so it goes only to an owner-only file.
        path = private_folder(run.workspace.errors) / f"{step}.txt"
        write_atomically(path, traceback.format_exc())
        message = run.say("core.failed", step=step, error=type(error).__name__, path=path)
        run.problem("failed", step, message)
    finally:
        run.db.drop_scratch()
