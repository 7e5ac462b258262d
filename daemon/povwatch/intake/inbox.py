"""The first step of every run. With nothing to do, it loads no reader."""

from povwatch.database import Row
from povwatch.intake.archive import sha256_of
from povwatch.intake.kinds import all_kinds
from povwatch.intake.waiting import Arrival, await_arrivals
from povwatch.run import Run


def take_in(run: Run) -> None:
    whole, growing = await_arrivals(run.workspace.inbox, run.settings.intake)
    for arrival in growing:
        message = run.say("intake.growing", name=arrival.origin)
        run.problem("waiting", arrival.origin, message, needs_person=False)
    pending = run.db.query("select origin, sha256 from store.extracts where in_inbox")
    stored = [arrival for arrival in whole if _was_stored(arrival, pending)]
    if fresh := [arrival for arrival in whole if arrival not in stored]:
        from povwatch.intake.batch import take_batch

        stored += take_batch(run, fresh)
    if whole or pending:
        _clear(run, stored)
    _refill_stale_files(run)


def _refill_stale_files(run: Run) -> None:
    kinds = all_kinds(run.settings)
    stale = run.db.rows(
        "intake/stale_files",
        kinds=[kind.name for kind in kinds],
        list_names=[kind.list_name for kind in kinds],
        readings=[kind.reading for kind in kinds],
    )
    if stale:
        from povwatch.intake.refill import refill

        refill(run, stale)


def _was_stored(arrival: Arrival, pending: list[Row]) -> bool:
    """Whether a run stored this very file, and was killed before it cleared the inbox."""
    digests = {row["sha256"] for row in pending if row["origin"] == arrival.origin} - {None}
    return bool(digests) and sha256_of(arrival.path.read_bytes()) in digests


def _clear(run: Run, stored: list[Arrival]) -> None:
    """The store marks a file until it is gone from the inbox, so that it is not taken twice."""
    stuck = [""]
    for arrival in stored:
        try:
            if arrival.is_unchanged():
                arrival.path.unlink()
        except OSError as error:
            stuck.append(arrival.origin)
            message = run.say("intake.stuck", name=arrival.origin, detail=error.strerror)
            run.problem("inbox", arrival.origin, message)
    run.db.execute(
        "update store.extracts set in_inbox = false where in_inbox and origin not in ?",
        [stuck],
    )
