"""What other parts tell the ledger of leads."""

from povwatch.run import Run


def mark_reported(run: Run, county: str | None, township: str | None) -> None:
    """Notes that the township's report went out. Its new leads are open from the next day."""
    run.db.run("leads/mark_reported", today=run.today, county=county, township=township)
