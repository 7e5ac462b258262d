"""Runs the stages whose inputs changed."""

import json
import time
from dataclasses import asdict
from datetime import datetime
from pkgutil import resolve_name

from povwatch.database import Row
from povwatch.digests import digest
from povwatch.editions import EDITIONS
from povwatch.errors import Skipped
from povwatch.failures import contained
from povwatch.logs import log
from povwatch.pipeline.memory import within_memory
from povwatch.progress import track
from povwatch.run import Problem, Run
from povwatch.schema import create_relation
from povwatch.stage import Stage, all_stages, sources_of


def run_due_stages(run: Run) -> list[str]:
    """Brings every stage up to date, and names those that had to run."""
    stages = all_stages()
    records = {row["stage"]: row for row in run.db.query("from stages")}
    ran = []
    for stage in track(stages, lambda stage: run.say(f"core.working.{stage.name}")):
        sources = [records[source.name] for source in sources_of(stage, stages)]
        fingerprint = _fingerprint(run, stage, sources)
        last = records.get(stage.name)
        if last and not _is_due(run, stage, fingerprint, last):
            run.problems += [Problem(**problem) for problem in json.loads(last["problems"])]
        else:
            intact = last is not None and last["status"] == "done"
            records[stage.name] = _run_stage(run, stage, fingerprint, intact)
            ran.append(stage.name)
    run.details["stages"] = [
        {key: records[stage.name][key] for key in ("stage", "status", "reason", "finished_at")}
        for stage in stages
    ]
    return ran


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


def _run_stage(run: Run, stage: Stage, fingerprint: str, intact: bool) -> Row:
    began, first_problem = time.perf_counter(), len(run.problems)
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
        "problems": json.dumps([asdict(problem) for problem in run.problems[first_problem:]]),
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
