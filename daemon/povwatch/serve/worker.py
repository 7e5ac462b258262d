"""The daemon's child process, which does one run and ends."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from povwatch.errors import UsageError
from povwatch.language import language_of
from povwatch.logs import configure_logs, log
from povwatch.messages import Translator
from povwatch.pipeline import do_what_is_due, locked_run
from povwatch.process import prepare_process
from povwatch.run import Run
from povwatch.serve.ending import Ending
from povwatch.serve.last_good import keep_as_good, on_last_good, settings_bytes, usable_settings
from povwatch.status import explain_stop, is_busy, recording_stops
from povwatch.workspace import Workspace

HEARTBEAT_SECONDS = 10


def work(workspace: Workspace) -> Ending:
    with recording_stops(workspace), _opened(workspace) as run:
        do_what_is_due(run)
    if any(problem.kind == "failed" for problem in run.problems):
        return Ending.FAILED
    if not run.ok:
        return Ending.NEEDS_PERSON
    if run.settings.schedule.heartbeat:
        _beat(run.settings.schedule.heartbeat, run.say)
    return Ending.FINE


def tell(workspace: Workspace) -> Ending:
    """Mails the operator that runs keep dying. The store may be why, so it is not opened."""
    from povwatch.mail.actions import send_now
    from povwatch.mail.letters import notice_letter
    from povwatch.mail.transport import MailFailure
    from povwatch.status.standing import last_stop, low_disk

    settings = usable_settings(workspace)
    say = Translator(settings.language)
    problems = [each.message for each in (*last_stop(workspace), *low_disk(workspace, say))]
    if not (settings.mail and problems):
        return Ending.NEEDS_PERSON
    try:
        letter = notice_letter(workspace, say, problems)
        send_now(workspace, settings.mail, letter, settings.mail.operator)
    except MailFailure:
        return Ending.NEEDS_PERSON
    return Ending.FINE


@contextmanager
def _opened(workspace: Workspace) -> Iterator[Run]:
    tried, fallback = settings_bytes(workspace), on_last_good(workspace)
    with ExitStack() as stack:
        try:
            run = stack.enter_context(locked_run(workspace))
            keep_as_good(workspace, tried)
        except UsageError as error:
            if not fallback.settings_file.exists():
                raise
            run = stack.enter_context(locked_run(fallback))
            message = run.say("serve.broken_settings", why=error.render(run.say))
            run.problem("settings", workspace.settings_file.name, message)
        yield run


def _beat(url: str, say: Translator) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        urlopen(url, timeout=HEARTBEAT_SECONDS).close()
    except (OSError, HTTPException, ValueError) as error:
        # The URL is often a secret, and some errors quote it.
        log.warning("%s", say("serve.no_heartbeat", error=type(error).__name__))


def main() -> Ending:
    # Ctrl-C reaches the whole terminal, and it is for the daemon to decide when this run ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    prepare_process()
    configure_logs()
    workspace = Workspace.current()
    try:
        return {"run": work, "tell": tell}[sys.argv[1]](workspace)
    except Exception as error:
        if is_busy(error):
            return Ending.BUSY
        say = Translator(language_of(workspace.settings_file))
        log.error("%s", explain_stop(error, workspace, say))
        return Ending.NO_SETTINGS if isinstance(error, UsageError) else Ending.STOPPED


if __name__ == "__main__":
    sys.exit(main())
