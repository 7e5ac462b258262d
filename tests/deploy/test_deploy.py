import shutil
import subprocess
import sys
from pathlib import Path

import pytest

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.mark.needs("systemd-analyze")
def test_the_systemd_unit_verifies_and_is_hardened(tmp_path):
    # The check wants the program to exist.
    text = (DEPLOY / "povwatch.service").read_text()
    unit = tmp_path / "povwatch.service"
    unit.write_text(text.replace("/opt/povwatch/bin/povwatch", sys.executable))
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, verified.stderr) == (0, "")
    rated = ["systemd-analyze", "security", "--offline=true", "--threshold=20", unit]
    assert subprocess.run(rated, capture_output=True).returncode == 0


def test_a_damaged_bundle_is_refused_before_anything_is_installed(tmp_path):
    install = [sys.executable, shutil.copy(DEPLOY / "install.py", tmp_path)]
    wheel = tmp_path / "wheels" / "example-1-py3-none-any.whl"
    wheel.parent.mkdir()
    wheel.write_bytes(b"whole")
    subprocess.run([*install, "--seal"], check=True)
    wheel.write_bytes(b"who")
    refused = subprocess.run([*install, tmp_path / "target"], capture_output=True, text=True)
    assert refused.returncode == 1
    assert wheel.name in refused.stderr
    assert not (tmp_path / "target").exists()
