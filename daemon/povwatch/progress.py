"""Progress bars, on a terminal only."""

import sys
from collections.abc import Callable, Iterable, Iterator
from operator import length_hint
from typing import TypeVar

Item = TypeVar("Item")


def track(items: Iterable[Item], describe: Callable[[Item], str], total: int = 0) -> Iterator[Item]:
    total = total or length_hint(items)
    if not (total and sys.stderr.isatty()):
        yield from items
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        for item in items:
            bar.update(task, description=escape(describe(item)), refresh=True)
            yield item
            bar.advance(task)
