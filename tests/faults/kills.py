"""Kills runs with SIGKILL at random moments.

A run's log lines cut it into steps. The kills are spread evenly over the steps, each at a random
moment of its step, so that brief ones such as publishing and sending get their share.
"""

import multiprocessing
import random
import signal
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import pairwise

from povwatch.stage import all_stages
from tests.faults.trial import Trial
from tests.faults.victim import run_in_steps
from tests.mail_server import MailServer


def kill_runs(folder, kills, seed=0):
    """Raises if any kill loses anything. Counts the kills by how far the run had come."""
    draw, tally = random.Random(seed), Counter()
    with MailServer(folder) as server:
        # A third of the kills, when there are many, hit a workspace's very first run.
        of_first_runs = kills // 3 if kills > 10 else 0
        for first, count in [(False, kills - of_first_runs), (True, of_first_runs)]:
            if not count:
                continue
            trial = Trial(folder / ("first" if first else "later"), server, first)
            lengths = _step_lengths(trial)
            for part in range(count):
                step = int((part + draw.random()) / count * len(lengths))
                delay = draw.random() * lengths[step]
                while not _kill(trial, step, delay):
                    step, delay = (step, delay / 2) if delay > 0.001 else (step - 1, delay)
                tally[_phase(trial, server)] += 1
                tally["messages that came twice"] += trial.check_recovery()
                tally["kills"] += 1
    return tally


@contextmanager
def _started(trial):
    trial.reset()
    # Loading the libraries once saves most of each run's time.
    processes = multiprocessing.get_context("forkserver")
    modules = [stage.run.partition(":")[0] for stage in all_stages()]
    processes.set_forkserver_preload([*modules, "povwatch.pipeline", "xgboost"])
    steps, theirs = processes.Pipe(duplex=False)
    victim = processes.Process(target=run_in_steps, args=(trial.county.root, theirs))
    victim.start()
    theirs.close()
    try:
        yield victim, steps
    finally:
        victim.kill()
        victim.join()
        steps.close()


def _step_lengths(trial):
    times, word = [], None
    with _started(trial) as (_, steps):
        while word != "end":
            word = steps.recv()
            times.append(time.monotonic())
    return [later - earlier for earlier, later in pairwise(times)]


def _kill(trial, step, delay):
    """False if the run reached its end first."""
    with _started(trial) as (victim, steps):
        words = [steps.recv() for _ in range(step + 1)]
        time.sleep(delay)
        victim.kill()
        victim.join()
        with suppress(EOFError):
            while True:
                words.append(steps.recv())
    assert victim.exitcode in (0, -signal.SIGKILL)
    return "end" not in words


def _phase(trial, server):
    if any(trial.county.workspace.inbox.glob("*.csv")):
        return "killed before the inbox was empty"
    return "killed after mail began" if server.messages else "killed between intake and mail"
