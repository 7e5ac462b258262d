"""Reads archived files again after the settings' fields have changed."""

from povwatch.database import Row
from povwatch.intake import ledger
from povwatch.intake.archive import archived, sha256_of
from povwatch.intake.columns import make_room
from povwatch.intake.kinds import Kind, all_kinds
from povwatch.intake.reading import Reading, read_file
from povwatch.intake.refusal import Refused
from povwatch.intake.settle import settle, touch
from povwatch.intake.spellings import respell_areas
from povwatch.logs import log
from povwatch.progress import track
from povwatch.run import Run


def refill(run: Run, files: list[Row]) -> None:
    """A file that cannot be read again keeps its rows, and is tried at every run."""
    db, kinds = run.db, all_kinds(run.settings)
    for kind in kinds:
        make_room(db, kind)
    with db.transaction():
        old: list[int] = []
        new: list[int] = []
        for file in track(files, lambda file: file["origin"]):
            try:
                reading = _read_again(run, file, kinds)
            except Refused as refusal:
                cause = refusal.render(run.say)
                message = run.say("intake.not_refilled", name=file["origin"], cause=cause, **file)
                run.problem("refill", file["origin"], message)
                continue
            respell_areas(db, reading)
            old += ledger.sheets_of_file(db, file["extract_id"])
            new += ledger.add_sheets(db, file["extract_id"], file["batch"], reading)
            _announce(run, file, reading)
        touch(db, old + new)
        ledger.remove_sheets(db, old)
        settle(db, run.settings)


def _read_again(run: Run, file: Row, kinds: list[Kind]) -> Reading:
    path = archived(run.workspace, file["sha256"])
    data = path.read_bytes() if path else b""
    if sha256_of(data) != file["sha256"]:
        raise Refused("not_archived")
    sheets = run.db.query("from store.sheets where extract_id = ?", [file["extract_id"]])
    had = {(sheet["kind"], sheet["list_name"]) for sheet in sheets}
    own = [kind for kind in kinds if (kind.name, kind.list_name) in had]
    reading = read_file(data, file["origin"], run.settings, accepted_as=own)
    if len(reading.tables) < len(sheets):
        raise Refused("fewer_sheets")
    return reading


def _announce(run: Run, file: Row, reading: Reading) -> None:
    origin = file["origin"]
    log.info("%s", run.say("intake.refilled", name=origin))
    if cells := reading.counts()["cells_not_understood"]:
        kept = f"archive/{file['sha256'][:16]}/"
        message = run.say("intake.refill_unread", name=origin, cells=cells, kept=kept)
        run.problem("unread", origin, message, needs_person=False)
