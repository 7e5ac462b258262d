from povwatch.intake.ledger import revision
from povwatch.stage import Stage

STANDING = Stage(
    name="standing",
    run="povwatch.leads.standing:update_standing",
    reads=("households", "latest_households", "scores", "measured_waves", "states"),
    writes=("standing",),
    keeps=("standing",),
)

LEADS = Stage(
    name="leads",
    run="povwatch.leads.raising:raise_leads",
    reads=(
        *("households", "latest_households", "waves", "standing"),
        *("scores", "deprivations", "indicators", "measured_waves"),
        *("findings", "checks", "household_links"),
        *("states", "mmd", "mmd_reasons", "forecasts", "forecast_reasons"),
    ),
    writes=("leads", "lead_decisions", "lead_outcomes", "unmatched_list_rows"),
    keeps=("lead_decisions",),
    settings=("leads", "lists", "catalogue", "identity", "features", "deprivations"),
    token=lambda run: (run.today, revision(run, "list"), revision(run, "visits")),
)
