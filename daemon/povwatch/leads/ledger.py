"""What other parts tell the ledger of leads."""

from povwatch.run import Run


def mark_reported(run: Run, *townships: tuple[str | None, str | None]) -> None:
    """Notes that these reports went out. Their new leads are open from the next day."""
    run.db.run(
        "leads/mark_reported",
        today=run.today,
        counties=[county for county, _ in townships],
        townships=[name for _, name in townships],
    )
