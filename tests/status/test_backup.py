import json
import zipfile

import pytest

from povwatch.backup import MANIFEST, saving
from povwatch.serve.presence import sole_daemon
from tests.county import County
from tests.mail_server import MailServer
from tests.small_county import SETTINGS, mail_section, wave


@pytest.fixture
def backup(county, tmp_path):
    county.configure(SETTINGS)
    county.drop("户信息.csv", wave(2022))
    county.run()
    assert county.cli("backup", tmp_path / "backup.zip").status == 0
    return tmp_path / "backup.zip"


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {str(path.relative_to(root)): (path.read_bytes(), path.stat().st_mode) for path in files}


def test_a_restored_workspace_is_the_same_and_mails_nothing_again(county, tmp_path, capsys):
    with MailServer(tmp_path) as server:
        county.configure(SETTINGS + mail_section(server))
        county.drop("户信息.csv", wave(2022))
        county.run()
        county.cli("backup", tmp_path / "backup.zip")
        elsewhere = County(tmp_path / "elsewhere", capsys)
        assert elsewhere.cli("restore", tmp_path / "backup.zip").status == 0
        assert contents(elsewhere.root).keys() == contents(county.root).keys()
        for name, (content, mode) in contents(county.root).items():
            assert contents(elsewhere.root)[name] == (content, mode & ~0o117)
        assert elsewhere.run().ok
    assert len(server.messages) == 2
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0


def test_what_a_restore_replaces_is_set_aside(county, backup):
    county.drop("2023.csv", wave(2023))
    county.run()
    newer = contents(county.root)
    assert county.cli("restore", backup).status == 0
    (aside,) = county.root.glob("before-restore-*")
    assert contents(aside) == newer
    county.run()
    assert county.value("select max(year) from households") == 2022


def rewritten(backup, change):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members[MANIFEST])
    change(manifest)
    with zipfile.ZipFile(backup, "w") as archive:
        for name, content in (members | {MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, content)


def test_a_backup_that_cannot_be_used_changes_nothing(county, backup):
    whole, before = backup.read_bytes(), contents(county.root)

    def refused(reason):
        outcome = county.cli("restore", backup)
        assert outcome.status == 1
        assert reason in outcome.err
        assert contents(county.root) == before
        backup.write_bytes(whole)

    with sole_daemon(county.workspace):
        refused("already running")
    middle = len(whole) // 2
    backup.write_bytes(whole[:middle])
    refused("damaged")
    flipped = bytes(byte ^ 0xFF for byte in whole[middle : middle + 500])
    backup.write_bytes(whole[:middle] + flipped + whole[middle + 500 :])
    refused("damaged")
    rewritten(backup, lambda manifest: manifest.update(store_format=99))
    refused("newer povwatch")
    rewritten(backup, lambda it: it["files"].update({"../stray": it["files"]["povwatch.toml"]}))
    refused("damaged")


@pytest.mark.parametrize("place", ["povwatch.toml", "inbox/backup.zip", "absent/backup.zip", "."])
def test_a_backup_is_not_written_over_other_files_or_into_the_workspaces_folders(county, place):
    county.configure(SETTINGS)
    assert county.cli("backup", county.root / place).status == 2
    assert county.workspace.settings_file.read_text() == SETTINGS


def test_a_backup_takes_waiting_files_but_not_one_that_is_still_growing(county, monkeypatch):
    county.configure(SETTINGS)
    county.drop("whole.csv", wave(2022))
    growing = county.drop("growing.csv", wave(2023))
    monkeypatch.setattr(saving.time, "sleep", lambda _: growing.write_text("longer" * 9999))
    assert "growing.csv" in county.cli("backup", county.root / "backup.zip").out
    with zipfile.ZipFile(county.root / "backup.zip") as archive:
        assert set(archive.namelist()) == {"povwatch.toml", "inbox/whole.csv", MANIFEST}
