"""The `dynamics` stage: what happened to households and areas from one wave to the next."""

from povwatch.editions import drop_changed, find_changes
from povwatch.errors import Skipped
from povwatch.measure.stage import DYNAMICS, OF_TWO_WAVES
from povwatch.run import Run


def measure_dynamics(run: Run) -> None:
    db = run.db
    if not db.value("select count(*) from waves where previous_year is not null"):
        raise Skipped("measure.one_wave")
    find_changes(run, DYNAMICS, run.settings.measure, "dynamics/stage_inputs")
    db.run("pipeline/next_wave_too")
    drop_changed(db, by_year=OF_TWO_WAVES)
    db.run("dynamics/resumed")
    db.run("dynamics/forget_histories")
    db.set(chronic=float(run.settings.measure.chronic))
    for scratch in ("outcomes", "cell_waves", "histories", "leavers"):
        db.temp(f"dynamics/{scratch}")
    db.view("dynamics/new_histories")
    db.view("dynamics/pairs")
    for scratch in ("outcome_pairs", "poor_waves"):
        db.temp(f"dynamics/{scratch}")
    db.view("dynamics/change_terms")
    with db.transaction():
        for relation in DYNAMICS.writes:
            db.fill(f"dynamics/{relation}")
