from povwatch.digests import digest
from povwatch.run import Run
from povwatch.stage import Stage


def publish_extracts(run: Run) -> None:
    run.db.fill("intake/extracts")


def _ledger(run: Run) -> str:
    return digest(run.db.query("select * exclude (in_inbox) from store.extracts order by all"))


STAGE = Stage(
    name="extracts",
    run="povwatch.intake.stage:publish_extracts",
    writes=("extracts",),
    settings=("fields", "identity"),
    token=_ledger,
)
