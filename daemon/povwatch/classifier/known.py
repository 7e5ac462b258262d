"""The `known_states` stage: what is recorded of each household, and what the rule says of it."""

from povwatch.classifier.stage import KNOWN_STATES
from povwatch.editions import DUE_ROWS, drop_changed, find_changes
from povwatch.run import Run
from povwatch.staging.expressions import per_household


def update_known_states(run: Run) -> None:
    db, states, by_income = run.db, run.settings.states, rules_by_income(run)
    find_changes(run, KNOWN_STATES, [states.recorded, states.not_poor, states.folds, by_income])
    drop_changed(db, by_row=KNOWN_STATES.keeps)
    recorded = {
        "recorded": states.recorded or "null::varchar",
        "not_poor": states.not_poor or "false",
    }
    lines = ("income", "poverty_line", "monitoring_line")
    per_household(run, "recorded_states", recorded, keep=lines, among=DUE_ROWS)
    db.set(by_income=by_income, k=float(run.settings.measure.k), folds=states.folds)
    db.run("trajectories/household_draw")
    db.fill("trajectories/known_states")
    if unreadable := db.value("select count(*) filter (is_unreadable) from known_states"):
        run.problem("bad_state", "states.recorded", run.say("states.unreadable", rows=unreadable))


def rules_by_income(run: Run) -> bool:
    """Whether the rule goes by the lines. If not, it goes by the deprivation score."""
    has_income = run.db.value("select exists (from households where income is not null)")
    return bool(has_income) and run.settings.lines.poverty is not None
