"""Takes the inbox's files as one batch.

The order makes a kill harmless: a file is archived, then the whole batch is committed at once,
and only then does anything leave the inbox.
"""

from concurrent.futures import ThreadPoolExecutor

from povwatch.database import Row
from povwatch.intake import archive, ledger
from povwatch.intake.attempts import attempt
from povwatch.intake.columns import make_room
from povwatch.intake.formats import check_size
from povwatch.intake.kinds import all_kinds
from povwatch.intake.known_numbers import check_against_known
from povwatch.intake.outcomes import (
    Taken,
    announce,
    reject,
    report_fewer_members,
    report_misfiled,
    report_unfilled_fields,
    tell,
    write_receipt,
)
from povwatch.intake.reading import read_file
from povwatch.intake.receipt import reading_lines
from povwatch.intake.refusal import Refused
from povwatch.intake.settle import settle, touch
from povwatch.intake.spellings import respell_areas
from povwatch.intake.waiting import Arrival
from povwatch.progress import track
from povwatch.run import Run


def take_batch(run: Run, arrivals: list[Arrival]) -> list[Arrival]:
    """Gives the files that may now be removed from the inbox."""
    db = run.db
    for kind in all_kinds(run.settings):
        make_room(db, kind)
    batch = _Batch(run)
    db.set(batch=batch.number)
    with db.in_any_order(), db.transaction():
        for arrival in track(arrivals, lambda arrival: arrival.origin):
            batch.add(arrival)
        touch(db, [sheet for file in batch.taken for sheet in file.sheets])
        db.set(replacing=any(ledger.replaces(file.arrival.origin) for file in batch.taken))
        db.temp("intake/former")
        db.temp("intake/former_sizes")
        settle(db, run.settings)
        effects = db.rows("intake/effects", batch=batch.number)
        conflicts = db.rows("intake/conflicts_of_batch", batch=batch.number)
        held = [_of_file(conflicts, file) for file in batch.taken]
        receipts = [
            write_receipt(run, file, _of_file(effects, file), own)
            for file, own in zip(batch.taken, held, strict=True)
        ]
    for file, receipt, own in zip(batch.taken, receipts, held, strict=True):
        announce(run, file, receipt, own)
        report_fewer_members(run, file, _of_file(effects, file))
    for arrival, refusal in batch.refused:
        reject(run, arrival, refusal)
    report_misfiled(run)
    report_unfilled_fields(run, batch.number)
    return [file.arrival for file in batch.taken] + batch.repeated


class _Batch:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.number = ledger.next_batch(run.db)
        self.taken: list[Taken] = []
        self.repeated: list[Arrival] = []
        self.refused: list[tuple[Arrival, Refused]] = []

    def add(self, arrival: Arrival) -> None:
        run = self.run
        try:
            check_size(arrival.size, run.settings.intake)
            with attempt(run.workspace, arrival):
                if (data := self._bytes_of(arrival)) is not None:
                    self._store(arrival, data)
        except Refused as refusal:
            if self._is_whole(arrival):
                ledger.add_refusal(run.db, self.number, arrival.origin, refusal.render(run.say))
                # A traceback would keep the file's bytes in memory.
                refusal.__cause__ = refusal.__context__ = None
                self.refused.append((arrival, refusal.with_traceback(None)))

    def _bytes_of(self, arrival: Arrival) -> bytes | None:
        try:
            return arrival.path.read_bytes()
        except OSError as error:
            # Windows locks a file while it is copied, so this one stays for the next run.
            message = self.run.say("intake.unopened", name=arrival.origin, detail=error.strerror)
            self.run.problem("inbox", arrival.origin, message)
            return None

    def _is_whole(self, arrival: Arrival) -> bool:
        if not (whole := arrival.is_unchanged()):
            message = self.run.say("intake.growing", name=arrival.origin)
            self.run.problem("waiting", arrival.origin, message, needs_person=False)
        return whole

    def _store(self, arrival: Arrival, data: bytes) -> None:
        run, origin = self.run, arrival.origin
        with ThreadPoolExecutor(1) as beside:
            hashing = beside.submit(archive.sha256_of, data)
            reading = read_file(data, origin, run.settings)
            if not self._is_whole(arrival):
                return
            respell_areas(run.db, reading)
            check_against_known(run.db, reading, origin)
            sha256, counts = hashing.result(), reading.counts()
            keeping = beside.submit(archive.keep, run.workspace, arrival.path.name, data, sha256)
            if twin := ledger.twin_in_force(run.db, self.number, origin, sha256, counts["years"]):
                tell(run, run.say("intake.repeated", name=origin, extract_id=twin))
                self.repeated.append(arrival)
            else:
                number = ledger.add_file(run.db, self.number, origin, sha256=sha256, in_inbox=True)
                sheets = ledger.add_sheets(run.db, number, self.number, reading)
                kept = f"archive/{sha256[:16]}/"
                lines = [run.say("intake.receipt", name=origin, extract_id=number, kept=kept)]
                lines += reading_lines(reading, run.settings)
                self.taken.append(Taken(arrival, number, sheets, counts, lines))
            keeping.result()


def _of_file(rows: list[Row], file: Taken) -> list[Row]:
    return [row for row in rows if row["extract_id"] == file.extract_id]
