"""Shares work in pure Python, which threads cannot speed up, with other processes."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: Callable[[Any], Any]


def share_out(
    new_worker: Callable[[], Callable[[Item], Result]], items: Sequence[Item], helpers: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, in any order. The work must change nothing outside itself."""
    work = new_worker()
    if helpers < 1:
        yield from zip(items, map(work, items), strict=True)
        return
    pool = ProcessPoolExecutor(helpers, multiprocessing.get_context("spawn"), _begin, (new_worker,))
    try:
        # The helpers take from the front, once they have started, and this process from the back.
        waiting = deque((item, pool.submit(_do, item)) for item in items)
        while waiting:
            item, future = waiting.popleft() if waiting[0][1].done() else waiting.pop()
            yield item, work(item) if future.cancel() else future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(new_worker: Callable[[], Callable[[Any], Any]]) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    _work = new_worker()


def _do(item: object) -> Any:
    return _work(item)


def _end_with_parent() -> None:
    """A run may be killed at any moment, and its helpers would wait for work for ever."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
