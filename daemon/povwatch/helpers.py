"""Shares work in pure Python, which threads cannot speed up, with other processes."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

from povwatch.process import prepare_process

Item = TypeVar("Item")
Result = TypeVar("Result")

_UNDONE = object()


def share_out(
    new_worker: Callable[[], Callable[[Item], Result]], items: Iterable[Item], helpers: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in any order. The work must change nothing outside itself.

    What a helper fails at or dies on is done here. A `ProcessPoolExecutor` can hang instead.
    The helpers start up while `items` is read.
    """
    waiting: deque[Item] = deque()
    are_read = Event()
    returned: SimpleQueue[tuple[Item, Any]] = SimpleQueue()
    with ExitStack() as ending:
        for _ in range(helpers):
            feeding = (_start_helper(ending), new_worker, are_read, waiting, returned)
            Thread(target=_feed, args=feeding, daemon=True).start()
        try:
            waiting.extend(items)
            count = len(waiting)
        finally:
            are_read.set()
        work = new_worker()
        for _ in range(count):
            if returned.empty():
                with suppress(IndexError):
                    returned.put((waiting.pop(), _UNDONE))
            item, result = returned.get()
            yield item, work(item) if result is _UNDONE else result


def _start_helper(ending: ExitStack) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    helper = multiprocessing.get_context("spawn").Process(target=_help, args=(theirs,))
    with theirs:
        helper.start()
    ending.callback(helper.join)
    ending.callback(helper.kill)
    return ours


def _feed(
    pipe: Connection,
    new_worker: object,
    are_read: Event,
    waiting: deque[Any],
    returned: SimpleQueue[Any],
) -> None:
    """Ends when the items run out, or the helper does."""
    with pipe, suppress(Exception):
        pipe.send(new_worker)
        pipe.recv()
        are_read.wait()
        while True:
            item, result = waiting.popleft(), _UNDONE
            try:
                pipe.send(item)
                result = pipe.recv()
            finally:
                returned.put((item, result))


def _help(pipe: Connection) -> None:
    """Ends when the pipe closes, as it does if the run is killed. A traceback might hold names."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    prepare_process()
    with suppress(Exception):
        work = pipe.recv()()
        pipe.send("ready")
        while True:
            pipe.send(work(pipe.recv()))
