"""Runs on a real, small disk that fills at several points of the run.

Needs a mount namespace of its own, and takes a folder and the kilobytes to leave free.
"""

import contextlib
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

from povwatch.cli import dispatch
from tests.faults.trial import Trial
from tests.mail_server import MailServer


def povwatch(root, *arguments):
    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as err,
    ):
        dispatch([*arguments, "--workspace", str(root)])
    return out.getvalue() + err.getvalue()


def fill_disk(folder, kilobytes_left):
    disk = folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk], check=True)
    with MailServer(folder) as server:
        trial = Trial(disk, server, first=False)
        for left in kilobytes_left:
            trial.reset()
            filler = disk / "filler"
            filler.write_bytes(bytes(shutil.disk_usage(disk).free - left * 1024))
            said = povwatch(trial.county.root, "run")
            assert "is full. Nothing is lost" in said, (left, said)
            status = json.loads(povwatch(trial.county.root, "status", "--json"))
            assert "low_disk" in [problem["kind"] for problem in status["problems"]]
            filler.unlink()
            trial.check_recovery()


if __name__ == "__main__":
    fill_disk(Path(sys.argv[1]), [int(left) for left in sys.argv[2:]])
