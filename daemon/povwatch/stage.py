"""How a stage declares itself to the pipeline, and the order that follows."""

from collections.abc import Callable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib import import_module

from povwatch.resources import PACKAGE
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


def all_stages() -> list[Stage]:
    """Every stage declared in a subpackage's `stage.py`, each after those that it reads from."""
    modules = [f"povwatch.{path.parent.name}.stage" for path in sorted(PACKAGE.glob("*/stage.py"))]
    declared = [value for module in modules for value in vars(import_module(module)).values()]
    stages = list(dict.fromkeys(value for value in declared if isinstance(value, Stage)))
    order = TopologicalSorter({stage: sources_of(stage, stages) for stage in stages})
    return list(order.static_order())


def sources_of(stage: Stage, stages: list[Stage]) -> list[Stage]:
    return [other for other in stages if other != stage and set(other.writes) & set(stage.reads)]
