"""The `dynamics` stage: what happened to households and areas from one wave to the next."""

from povwatch.editions import drop_changed_years
from povwatch.errors import Skipped
from povwatch.measure.stage import DYNAMICS
from povwatch.measure.threads import threads_if_worthwhile
from povwatch.run import Run


def measure_dynamics(run: Run) -> None:
    db = run.db
    if not db.value("select count(*) from waves where previous_year is not null"):
        raise Skipped("measure.one_wave")
    drop_changed_years(run, DYNAMICS, DYNAMICS.keeps, run.settings.measure, "dynamics/year_inputs")
    db.set(chronic=float(run.settings.measure.chronic))
    with threads_if_worthwhile(db):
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
