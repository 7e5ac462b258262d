"""How a stage declares itself to the pipeline."""

from collections.abc import Callable
from dataclasses import dataclass

from povwatch.run import Run


@dataclass(frozen=True)
class Stage:
    name: str
    run: str
    """`module:function`, imported only when the stage is due, to keep idle runs quick."""
    reads: tuple[str, ...] = ()
    """Other stages' relations."""
    writes: tuple[str, ...] = ()
    """Files of `sql/schema/`, created in this order before the stage runs."""
    keeps: tuple[str, ...] = ()
    """Those of `writes` that still hold the last good result when the stage begins."""
    settings: tuple[str, ...] = ()
    """The sections that it reads. The language always counts."""
    token: Callable[[Run], object] | None = None
    """A quick look at any other input, such as the store or the date."""
    lost: Callable[[Run], bool] | None = None
    """Whether files that it wrote have gone, so that it must run though nothing changed."""
