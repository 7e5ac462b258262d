import shutil

import pytest

from povwatch import store
from povwatch.database import Database
from povwatch.errors import PovwatchError


@pytest.fixture
def later_version(tmp_path, monkeypatch):
    """A store written today, and the folder of a migration that a later version would ship."""
    path = tmp_path / "store.duckdb"
    with Database() as db:
        store.attach_store(db, path)
        store.remember(db, "kept", "yes")
    migrations = shutil.copytree(store.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(store, "MIGRATIONS", migrations)
    (migrations / "999").mkdir()
    return path, migrations / "999"


def test_an_older_store_is_migrated_once_and_keeps_its_rows(later_version):
    path, step = later_version
    (step / "added.sql").write_text("create table store.added as select 7 as number")
    for _ in range(2):
        with Database() as db:
            store.attach_store(db, path)
            assert (db.value("from store.added"), store.recall(db, "kept")) == (7, "yes")


def test_a_migration_that_fails_changes_nothing(later_version):
    path, step = later_version
    (step / "broken.sql").write_text("delete from store.facts; select error('no')")
    with Database() as db:
        with pytest.raises(Exception, match="no"):
            store.attach_store(db, path)
        assert store.recall(db, "kept") == "yes"


def test_a_newer_store_is_refused(later_version):
    path, step = later_version
    with Database() as db:
        store.attach_store(db, path)
    step.rmdir()
    with Database() as db, pytest.raises(PovwatchError, match="newer povwatch"):
        store.attach_store(db, path)
