"""`povwatch serve` as a real process, watched through its JSON log and Linux's /proc."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "what was waited for did not happen"
        time.sleep(0.02)
    return found


def command(root, *arguments):
    return [sys.executable, "-m", "povwatch", *arguments, "--workspace", str(root)]


class DaemonProcess:
    def __init__(self, root):
        self.lines = []
        self.process = subprocess.Popen(
            command(root, "serve", "--json"),
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"no_proxy": "*"},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def _read(self):
        with self.process.stderr as log:
            for line in log:
                self.lines.append(line)

    def stop(self):
        self.process.terminate()
        self.process.wait(60)
        self._reader.join(60)
        return self.process.returncode

    def events(self, name):
        return [line for line in map(json.loads, list(self.lines)) if line.get("event") == name]

    def results(self):
        return [line["result"] for line in self.events("run_ended")]

    def wait_for_runs(self, count=1):
        target = len(self.results()) + count
        wait_for(lambda: len(self.results()) >= target)

    def worker(self):
        pid = self.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        with suppress(IndexError):
            return int(children[0])
        return None

    def megabytes(self):
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGESIZE") / 1e6

    def open_files(self):
        """The fewest of ten readings, since the daemon often has a file open for an instant."""
        counts = []
        for _ in range(10):
            counts.append(len(list(Path(f"/proc/{self.process.pid}/fd").iterdir())))
            time.sleep(0.02)
        return min(counts)
