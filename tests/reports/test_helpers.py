"""Folders written with other processes' help."""

import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import openpyxl
import pytest

from povwatch.helpers import share_out
from povwatch.reports import townships
from tests.daemon_process import wait_for
from tests.township import DAY, SETTINGS, wave


def _slowly_named(item):
    time.sleep(0.05)
    return item, os.getpid()


def slow_worker():
    return _slowly_named


def patient_worker(folder):
    """The run's own process waits for a helper to join in, however slowly that starts."""
    is_helper = multiprocessing.parent_process() is not None
    if is_helper:
        (folder / "ready").touch()

    def work(item):
        if is_helper:
            (folder / "working").touch()
        wait_for((folder / "working").exists, seconds=30)
        return _slowly_named(item)

    return work


def doomed_worker(when):
    def work(item):
        if multiprocessing.parent_process():
            if when == "raises":
                raise ValueError("a name")
            os.kill(os.getpid(), 9)
        time.sleep(0.04)
        return len(item)

    if when == "dies at once" and multiprocessing.parent_process():
        os.kill(os.getpid(), 9)
    return work


def contents(out):
    books = {
        path: list(openpyxl.load_workbook(path).active.values) for path in out.glob("*/*.xlsx")
    }
    return {path: path.read_bytes() for path in out.glob("*/*")} | books


def test_a_helper_writes_the_same_folders(county, monkeypatch):
    names = ("North", "South", "East", "West", "Middle")
    unsafe = {f"{name[0]}03": {"unsafe_house": "yes"} for name in names}
    county.configure(SETTINGS)
    county.drop("a.csv", wave(2022, townships=names) + wave(2023, unsafe, names))
    county.run(DAY)
    alone = contents(county.workspace.out)
    for name in names:
        shutil.rmtree(county.workspace.out / name)
    monkeypatch.setattr(townships, "_helpers", lambda list_lengths: 1)
    county.run(DAY)
    assert len(alone) == 20 and contents(county.workspace.out) == alone


def test_each_item_is_done_once_and_comes_back_with_its_own_result(tmp_path):
    done = list(share_out(partial(patient_worker, tmp_path), range(30), helpers=1))
    assert sorted(item for item, (echo, _) in done if item == echo) == list(range(30))
    assert len({process for _, (_, process) in done}) == 2


def test_a_helper_that_is_ready_before_the_items_waits_for_them(tmp_path):
    def late_items():
        wait_for((tmp_path / "ready").exists, seconds=30)
        time.sleep(0.2)
        yield from range(10)

    done = list(share_out(partial(patient_worker, tmp_path), late_items(), helpers=1))
    assert len(done) == 10 and len({process for _, (_, process) in done}) == 2


@pytest.mark.parametrize("when", ["dies at once", "dies at work", "raises"])
def test_what_a_helper_leaves_undone_is_still_done(when, capfd):
    items = [bytes(200_000 + number) for number in range(30)]  # Each overfills a pipe.
    done = list(share_out(partial(doomed_worker, when), items, helpers=1))
    assert sorted(done) == [(item, len(item)) for item in items]
    assert not capfd.readouterr().err and not multiprocessing.active_children()


def test_a_helper_ends_when_its_run_is_killed():
    script = """
import os
from povwatch.helpers import share_out
from tests.reports.test_helpers import slow_worker
for _, (_, process) in share_out(slow_worker, range(2000), 1):
    if process != os.getpid():
        os.kill(os.getpid(), 9)
"""
    # The helper inherits the pipe, which so stays open for as long as it lives.
    root = Path(__file__).parents[2]
    ended = subprocess.run(
        [sys.executable, "-c", script], cwd=root, capture_output=True, timeout=30
    )
    assert ended.returncode == -9
