"""Four stages, so that a user's failing check takes down neither the rates nor the mail's guard."""

from povwatch.stage import Stage

WORKBOOK = "quality.xlsx"

CONTINUITY = Stage(
    name="continuity",
    run="povwatch.checks.continuity:follow_households",
    reads=("households", "held_households", "latest_households", "village_waves", "waves"),
    writes=("household_links", "departures", "identity_faults"),
    settings=("identity",),
)
JUMPS = Stage(
    name="jumps",
    run="povwatch.checks.jumps:find_jumps",
    reads=("households", "held_households", "features", "waves"),
    writes=("wave_summaries", "wave_jumps"),
    keeps=("wave_summaries",),
)
CHECKS = Stage(
    name="checks",
    run="povwatch.checks.findings:run_checks",
    reads=("households", "held_households", "waves", "household_links", "identity_faults"),
    writes=("checks", "findings", "unjudged"),
    keeps=("findings", "unjudged"),
    settings=("checks",),
)
QUALITY_WORKBOOK = Stage(
    name="quality_workbook",
    run="povwatch.checks.workbook:write_workbook",
    reads=("checks", "findings", "departures", "wave_jumps"),
    settings=("synthetic",),
    lost=lambda run: not (run.workspace.out / WORKBOOK).exists(),
)
