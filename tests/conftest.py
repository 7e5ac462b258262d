import os
import shutil
from pathlib import Path

import pytest

from tests.county import County

# Two workers share two cores, and the data is too small to gain from threads.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def county(tmp_path, monkeypatch, capsys):
    """An empty workspace, with ways to fill it, run it and read the results."""
    monkeypatch.setenv("POVWATCH_WORKSPACE", str(tmp_path / "county"))
    return County(tmp_path / "county", capsys)


@pytest.fixture(scope="session")
def reference():
    """The folder of real panels and published results."""
    folder = os.environ.get("POVWATCH_REFERENCE_DATA")
    if not folder:
        pytest.skip("POVWATCH_REFERENCE_DATA does not name the reference data")
    return Path(folder).resolve()


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        if not shutil.which(mark.args[0]):
            pytest.skip(f"{mark.args[0]} is not installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI: {report.longrepr}"
    return report
