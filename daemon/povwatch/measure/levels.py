"""The `measure` stage: scores each household, then each area, in each wave."""

from povwatch.editions import drop_changed, find_changes, make_all_due
from povwatch.errors import Skipped
from povwatch.measure.answers import open_answers
from povwatch.measure.stage import BY_ROW, BY_YEAR, CELLS, STAGE
from povwatch.run import Run
from povwatch.settings.weights import points


def measure_levels(run: Run) -> None:
    db, settings = run.db, run.settings
    if not db.value("select count(*) from waves"):
        raise Skipped("measure.no_households")
    measure, grades = settings.measure, settings.measure.grades
    db.set(
        k=float(measure.k),
        counts_people=measure.unit == "people",
        high_grade=grades and grades.high,
        medium_grade=grades and grades.medium,
        has_design=bool(measure.strata or measure.clusters),
    )
    recipe = [getattr(settings, section) for section in STAGE.settings]
    find_changes(run, STAGE, recipe, "measures/stage_inputs")
    db.run("pipeline/next_wave_too")
    has_gaps = any(each.gap for each in settings.deprivations.values())
    if has_gaps:
        # Gaps are not stored, and an area's depth needs everybody's.
        make_all_due(db)
    drop_changed(db, by_year=(*CELLS, *BY_YEAR), by_row=BY_ROW)
    open_answers(run)
    db.view("measures/new_patterns")
    needless: list[str] = []
    if db.value("select count(*) from sample_cells"):
        needless += CELLS
    if not measure.groups:
        needless += ["household_groups", "group_measures"]
    if not has_gaps:
        needless.append("depth_measures")
    with db.transaction():
        _fill_indicators(run)
        for relation in STAGE.keeps:
            if relation not in needless:
                db.fill(f"measures/{relation}")
    for wave in db.rows("measures/thin_waves"):
        message = run.say("measure.left_out", **wave)
        run.problem("left_out", str(wave["year"]), message, needs_person=False)


def _fill_indicators(run: Run) -> None:
    settings = run.settings
    whole = points(settings)
    for position, (name, each) in enumerate(settings.deprivations.items(), start=1):
        run.db.run(
            "measures/add_indicator",
            indicator=name,
            position=position,
            dimension=each.dimension,
            points=whole[name],
            total=sum(whole.values()),
            label=each.label.text(settings.language) if each.label else settings.label(name),
            condition=each.when,
        )
