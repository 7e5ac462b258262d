"""The first step of every run. With nothing to do, it loads no reader."""

from povwatch.intake.archive import sha256_of
from povwatch.intake.kinds import all_kinds
from povwatch.intake.waiting import Arrival, await_arrivals
from povwatch.run import Run


def take_in(run: Run) -> None:
    whole, growing = await_arrivals(run.workspace.inbox, run.settings.intake)
    for arrival in growing:
        message = run.say("intake.growing", name=arrival.origin)
        run.problem("waiting", arrival.origin, message, needs_person=False)
    if whole := _finish_killed_batch(run, whole):
        from povwatch.intake.batch import take_batch

        _clear(run, take_batch(run, whole))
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


def _finish_killed_batch(run: Run, arrivals: list[Arrival]) -> list[Arrival]:
    """Clears the files that a run stored before it was killed, and gives the others."""
    rows = run.db.query("select origin, sha256 from store.extracts where in_inbox")
    digests = {row["origin"]: row["sha256"] for row in rows}
    stored = [
        arrival
        for arrival in arrivals
        if arrival.origin in digests
        and sha256_of(arrival.path.read_bytes()) == digests[arrival.origin]
    ]
    if rows:
        _clear(run, stored)
    return [arrival for arrival in arrivals if arrival not in stored]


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
