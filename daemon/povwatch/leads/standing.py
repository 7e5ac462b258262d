"""The `standing` stage: the part of raising leads that need not wait for the forecast."""

from povwatch.editions import drop_due_households, find_changes
from povwatch.leads.stage import STANDING
from povwatch.run import Run


def update_standing(run: Run) -> None:
    find_changes(run, STANDING, settings=None)
    drop_due_households(run.db, "standing")
    run.db.fill("leads/standing")
