"""The run that is killed, in a module that is quick to import."""

import logging

from povwatch.logs import log
from povwatch.pipeline import run_once
from povwatch.workspace import Workspace


def run_in_steps(root, pipe):
    """Sends a word at its start, at each line that it would log, and at its end."""

    class Telling(logging.Handler):
        def emit(self, record):
            pipe.send("step")

    log.handlers = [Telling()]
    log.setLevel(logging.INFO)
    pipe.send("start")
    run_once(Workspace(root))
    pipe.send("end")
