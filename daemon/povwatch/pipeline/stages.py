"""Runs the stages whose inputs changed, two at a time where neither reads the other."""

import json
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import replace
from importlib import import_module
from pkgutil import resolve_name

from povwatch.database import Database, Row
from povwatch.digests import digest
from povwatch.pipeline.attempt import run_stage
from povwatch.pipeline.memory import limit_memory
from povwatch.pipeline.threads import threads_if_worthwhile
from povwatch.progress import track
from povwatch.run import Problem, Run
from povwatch.stage import Stage, all_stages, sources_of

# One stage leaves a third of two cores idle. A third stage would add more memory than speed.
_AT_ONCE = 2


def run_due_stages(run: Run, on_change: Callable[[], None]) -> list[str]:
    """Brings every stage up to date, and names those that had to run.

    `on_change` is called before each stage whose inputs changed, and not before a mere retry.
    """
    stages = all_stages()
    schedule = _Schedule(run, stages, on_change)
    with closing(schedule.work_through()) as begun:
        for _ in track(begun, lambda stage: run.say(f"core.working.{stage.name}"), len(stages)):
            pass
    records = [schedule.records[stage.name] for stage in stages]
    run.problems += [
        Problem(**each) for record in records for each in json.loads(record["problems"])
    ]
    run.details["stages"] = [
        {key: record[key] for key in ("stage", "status", "reason", "finished_at")}
        for record in records
    ]
    return [stage.name for stage in stages if stage in schedule.ran]


class _Schedule:
    def __init__(self, run: Run, stages: list[Stage], on_change: Callable[[], None]) -> None:
        self.records = {row["stage"]: row for row in run.db.query("from stages")}
        self.ran: set[Stage] = set()
        self._run, self._on_change = run, on_change
        self._sources = {stage: sources_of(stage, stages) for stage in stages}
        self._followers: dict[Stage, set[Stage]] = {stage: set() for stage in stages}
        for stage in reversed(stages):
            for source in self._sources[stage]:
                self._followers[source] |= {stage, *self._followers[stage]}
        self._running: dict[Future[Row], tuple[Stage, Database]] = {}

    def work_through(self) -> Generator[Stage, None, None]:
        """Yields each stage as its turn comes."""
        stages = sorted(self._sources, key=lambda stage: -len(self._followers[stage]))
        yield from self._take_turns([stage for stage in stages if not self._sources[stage]])
        # Only now is it known how much data there is.
        with threads_if_worthwhile(self._run.db):
            yield from self._take_turns([stage for stage in stages if self._sources[stage]])

    def _take_turns(self, waiting: list[Stage]) -> Iterator[Stage]:
        """The stage that most others wait for goes first."""
        at_once = 1 if self._run.settings.resources.memory_limit else _AT_ONCE
        with ThreadPoolExecutor(at_once) as pool:
            try:
                while waiting or self._running:
                    unfinished = {*waiting, *(stage for stage, _ in self._running.values())}
                    ready = [each for each in waiting if unfinished.isdisjoint(self._sources[each])]
                    if ready and len(self._running) < at_once:
                        waiting.remove(ready[0])
                        yield ready[0]
                        self._start_if_due(pool, ready[0])
                    else:
                        self._await_one()
            finally:
                for _, db in self._running.values():
                    db.abandon()

    def _start_if_due(self, pool: ThreadPoolExecutor, stage: Stage) -> None:
        run, last = self._run, self.records.get(stage.name)
        sources = [self.records[source.name] for source in self._sources[stage]]
        fingerprint = _fingerprint(run, stage, sources)
        if last and not _is_due(run, stage, fingerprint, last):
            return
        if not last or last["fingerprint"] != fingerprint:
            self._on_change()
        if not self._running:
            limit_memory(run)
        _import([stage])
        own = replace(run, db=Database(beside=run.db), problems=[])
        intact = last is not None and last["status"] == "done"
        self._running[pool.submit(run_stage, own, stage, fingerprint, intact)] = stage, own.db
        self.ran.add(stage)
        _import([other for other in self._sources if other in self._followers[stage]])

    def _await_one(self) -> None:
        for future in wait(self._running, return_when=FIRST_COMPLETED).done:
            stage, db = self._running.pop(future)
            with db:
                self.records[stage.name] = future.result()


def _import(stages: list[Stage]) -> None:
    """Ahead and on one thread, or another might see a half-made module. DuckDB sees numpy."""
    import_module("numpy")
    for stage in stages:
        with suppress(Exception):  # The stage meets it again, and reports it.
            resolve_name(stage.run)


def _is_due(run: Run, stage: Stage, fingerprint: str, last: Row) -> bool:
    if last["fingerprint"] != fingerprint or last["status"] == "failed":
        return True
    return last["status"] == "done" and stage.lost is not None and stage.lost(run)


def _fingerprint(run: Run, stage: Stage, sources: list[Row]) -> str:
    return digest(
        [getattr(run.settings, section) for section in ("language", *stage.settings)],
        [(source["fingerprint"], source["status"]) for source in sources],
        stage.token(run) if stage.token else None,
    )
