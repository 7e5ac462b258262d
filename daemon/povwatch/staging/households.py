"""The `staging` stage: one row per household and year, with its features, lines and area."""

import json

from povwatch.database import identifier
from povwatch.editions import DUE_ROWS, drop_changed, find_changes
from povwatch.intake.rows import open_rows
from povwatch.run import Run
from povwatch.staging.areas import renamed_places
from povwatch.staging.evaluation import division_by_zero_unknown, evaluation, naming_the_failure
from povwatch.staging.features import add_columns, publish_features
from povwatch.staging.lines import fill_lines
from povwatch.staging.scopes import LINES, own_fields, published_fields
from povwatch.staging.stage import STAGE


def stage_households(run: Run) -> None:
    db = run.db
    open_rows(run)
    _place_households(run)
    fill_lines(run)
    for relation in ("village_waves", "held_households", "latest_households"):
        db.fill(f"staging/{relation}")
    # The lines count year by year, so that entering a new year's leaves the others standing.
    sections = ("language", "fields", "intake", "identity", "areas", "features")
    recipe = [published_fields(run.settings), *(getattr(run.settings, name) for name in sections)]
    find_changes(run, STAGE, recipe, "staging/stage_inputs")
    drop_changed(db, by_row=STAGE.keeps)
    _fill_households(run)
    publish_features(run)
    db.fill("staging/waves")
    for row in db.rows("staging/lookalike_townships"):
        message = run.say("staging.lookalikes", **row)
        run.problem("lookalikes", row["names"], message, needs_person=False)


def _place_households(run: Run) -> None:
    """Works out where each household is now, as `homes`."""
    db, settings = run.db, run.settings
    changes = settings.areas.changes
    places = db.rows("staging/exported_places") if changes else []
    db.set(renamed_places=json.dumps(renamed_places(changes, places)))
    db.temp("staging/renames")
    db.view("staging/renamed_rows")
    feature = settings.features.get("income")
    income = {"income": feature.formula("income") if feature else "income"}
    members = own_fields(settings, "person")
    keep = ("county", "township", "village", "weight")
    query = evaluation(db, income, "renamed_rows", members, keep)
    with division_by_zero_unknown(db), naming_the_failure(db, income, "renamed_rows", members):
        db.execute(f"create temp table sightings as {query}")
    for relation in ("last_places", "flows", "successors", "homes"):
        db.temp(f"staging/{relation}")


def _fill_households(run: Run) -> None:
    db, settings = run.db, run.settings
    db.view("staging/placed_rows")
    members = own_fields(settings, "person")
    has_members = bool(own_fields(settings, "person", private=True))
    expressions = {
        "income": "income",
        "size": "size",
        "member rows": "count(*)" if has_members else "null",
        **{name: identifier(name) for name in published_fields(settings)},
        **{name: feature.formula(name) for name, feature in settings.features.items()},
    }
    expressions.pop("weight", None)
    keep = ("county", "township", "village", "recorded_township", "recorded_village", "weight")
    query = evaluation(db, expressions, "placed_rows", members, (*keep, *LINES), DUE_ROWS)
    with division_by_zero_unknown(db), naming_the_failure(db, expressions, "placed_rows", members):
        db.execute(f"create temp view evaluated_rows as {query}")
        add_columns(run)
        db.fill("staging/households")
