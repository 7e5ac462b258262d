import json
import os
import signal
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.daemon_process import DaemonProcess, wait_for
from tests.mail_server import HOST, MailServer
from tests.small_county import OPERATOR, SETTINGS, mail_section

EVERY_SECOND = SETTINGS + '[schedule]\nevery = "1s"\n'
YEARLY = SETTINGS + '[schedule]\ncron = "0 3 1 1 *"\ntimezone = "Asia/Shanghai"\n'


def status(county):
    return json.loads(county.cli("status", "--json").out)


@pytest.fixture
def monitor():
    """A web server on loopback, and the paths that it was asked for."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(204)
            self.end_headers()

    with HTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{HOST}:{server.server_port}", paths
        server.shutdown()


def test_a_start_after_the_due_time_catches_up_once_and_then_idles_small(county):
    county.configure(YEARLY)
    with DaemonProcess(county.root) as daemon:
        daemon.wait_for_runs()
        time.sleep(2)
        assert daemon.megabytes() < 80
        assert status(county)["daemon"]["state"] == "idle"

        second = county.cli("serve")
        assert second.status == 1
        assert "already running" in second.err
        assert daemon.stop() == 0
    assert daemon.results() == ["fine"]
    assert status(county)["daemon"]["state"] == "stopped"


def test_sigterm_lets_the_current_run_finish(county):
    county.configure(YEARLY)
    with DaemonProcess(county.root) as daemon:
        wait_for(daemon.worker)
        assert daemon.stop() == 0
    assert daemon.results() == ["fine"]


def test_edited_settings_are_followed_and_broken_ones_are_not(county, monitor):
    url, beats = monitor
    county.configure(YEARLY)
    with DaemonProcess(county.root) as daemon:
        daemon.wait_for_runs()
        county.configure(EVERY_SECOND + f'heartbeat = "{url}/secret"')
        wait_for(lambda: len(beats) >= 2)

        county.configure(EVERY_SECOND.replace("hours < 22", "no_such_field < 22"))
        wait_for(lambda: "needs_person" in daemon.results())
        beats.clear()
        daemon.wait_for_runs()
        assert beats == []
        (problem,) = status(county)["problems"]
        assert "few_hours" in problem["message"]
        assert "last settings that worked" in problem["message"]
    assert "secret" not in "".join(daemon.lines)

    county.configure("[broken")
    with DaemonProcess(county.root) as restarted:
        restarted.wait_for_runs()
    assert restarted.results()[0] == "needs_person"


@pytest.mark.parametrize("settings", ["[broken", SETTINGS.replace("hours < 22", "nothing < 22")])
def test_a_daemon_that_never_had_good_settings_exits_2(county, settings):
    county.configure(settings)
    with DaemonProcess(county.root) as daemon:
        assert daemon.process.wait(60) == 2
    assert "povwatch.toml" in "".join(daemon.lines)


def test_runs_that_keep_dying_are_backed_off_from_and_mailed_once(county, tmp_path):
    with MailServer(tmp_path) as server:
        county.configure(EVERY_SECOND + mail_section(server))
        with DaemonProcess(county.root) as daemon:
            for deaths in (1, 2):
                os.kill(wait_for(daemon.worker), signal.SIGKILL)
                wait_for(lambda deaths=deaths: len(daemon.events("backing_off")) == deaths)
            time.sleep(2.5)
            assert daemon.results() == ["killed", "killed"]
            assert [problem["kind"] for problem in status(county)["problems"]] == ["stopped"]

            county.drop(".note", "any change of the inbox ends the wait")
            wait_for(lambda: daemon.worker(), seconds=8)
            wait_for(lambda: "fine" in daemon.results())
        assert status(county)["ok"]
    (notice,) = server.to(OPERATOR)
    assert "cut off" in notice.get_body(["plain"]).get_content()


def test_a_run_that_takes_too_long_is_ended(county):
    county.configure(EVERY_SECOND + 'longest_run = "1s"')
    with DaemonProcess(county.root) as daemon:
        os.kill(wait_for(daemon.worker), signal.SIGSTOP)
        daemon.wait_for_runs()
    assert daemon.results()[0] == "killed"
