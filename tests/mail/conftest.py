import shutil

import pytest

from tests.county import County
from tests.mail_server import MailServer
from tests.small_county import SETTINGS, wave


@pytest.fixture(scope="session")
def reported_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reported")
    county = County(folder / "county")
    county.configure(SETTINGS + '[mail]\nhost = "127.0.0.1"\nsender = "povwatch@example.org"')
    county.drop("2022.csv", wave(2022))
    assert county.run().ok
    return county.root


@pytest.fixture
def ready(county, reported_once):
    """A county whose two reports are written, and have gone to nobody yet."""
    shutil.copytree(reported_once, county.root, dirs_exist_ok=True)
    return county


@pytest.fixture
def server(tmp_path):
    with MailServer(tmp_path) as running:
        yield running
