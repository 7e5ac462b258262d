"""Replaces `povwatch.duckdb` in one step, so that a reader never blocks a run or sees half."""

import time
from datetime import datetime

from povwatch.digests import digest
from povwatch.errors import PovwatchError
from povwatch.logs import log
from povwatch.pipeline.next_copy import NextCopy
from povwatch.pipeline.opening import attach_results
from povwatch.run import Run
from povwatch.schema import create_relation
from povwatch.store import recall, remember

_PAUSES = (0, 1, 2, 4)


def publish_if_changed(run: Run, copy: NextCopy, started_at: datetime, ran: list[str]) -> None:
    db, target = run.db, run.workspace.published
    stages = db.query("select stage, status, fingerprint from stages order by stage")
    version = digest(recall(db, "results_edition"), stages)
    if target.exists() and recall(db, "published") == version:
        return
    db.run(
        "pipeline/record_run",
        started_at=started_at,
        finished_at=datetime.now(),
        ok=run.ok,
        stages=ran,
        problems=sorted({problem.kind for problem in run.problems}),
    )
    create_relation(db, "runs")
    db.execute("insert into runs from store.runs; checkpoint results; use memory; detach results")
    try:
        _swap_in(run, copy)
    finally:
        attach_results(db, run.workspace)
    remember(db, "published", version)
    log.info("published %s", target.name)


def _swap_in(run: Run, copy: NextCopy) -> None:
    target = run.workspace.published
    # Windows refuses the replacement while a reader has the file open.
    for pause in _PAUSES:
        time.sleep(pause)
        try:
            draft = copy.finish(run.workspace.results)
            # A log left by a reader who wrote would be replayed into the new file.
            target.with_name(f"{target.name}.wal").unlink(missing_ok=True)
            draft.replace(target)
            return
        except PermissionError:
            continue
    raise PovwatchError("core.cannot_publish", path=target)
