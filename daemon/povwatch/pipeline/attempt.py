"""Runs one stage, and records how it ended."""

import json
import time
from dataclasses import asdict
from datetime import datetime
from pkgutil import resolve_name

from povwatch.database import Row
from povwatch.editions import EDITIONS
from povwatch.errors import Skipped
from povwatch.failures import contained
from povwatch.logs import log
from povwatch.pipeline.memory import within_memory
from povwatch.run import Run
from povwatch.schema import create_relation
from povwatch.stage import Stage


def run_stage(run: Run, stage: Stage, fingerprint: str, intact: bool) -> Row:
    """`run` is the stage's own, and has no problems yet."""
    began = time.perf_counter()
    # Without its record, a stage that is killed halfway starts from nothing next time.
    run.db.execute("delete from stages where stage = ?", [stage.name])
    _empty(run, stage, keeping=stage.keeps if intact else ())
    status, reason = _attempt(run, stage)
    if status != "done":
        _empty(run, stage)
    record = {
        "stage": stage.name,
        "status": status,
        "reason": reason,
        "problems": json.dumps([asdict(problem) for problem in run.problems]),
        "fingerprint": fingerprint,
        "finished_at": datetime.now(),
        "seconds": time.perf_counter() - began,
    }
    run.db.run("pipeline/record_stage", **record)
    log.info(
        "%s %s in %.1f s%s", stage.name, status, record["seconds"], f": {reason}" * bool(reason)
    )
    return record


def _attempt(run: Run, stage: Stage) -> tuple[str, str | None]:
    try:
        with contained(run, stage.name):
            work = resolve_name(stage.run)
            within_memory(run, lambda: work(run), lambda: _empty(run, stage))
            return "done", None
    except Skipped as skipped:
        return "skipped", skipped.render(run.say)
    return "failed", run.problems[-1].message


def _empty(run: Run, stage: Stage, keeping: tuple[str, ...] = ()) -> None:
    with run.db.transaction():
        if not keeping:
            for editions in EDITIONS:
                run.db.execute(f"delete from {editions} where stage = ?", [stage.name])
        for name in stage.writes:
            if name not in keeping:
                create_relation(run.db, name)
