from povwatch.run import Run
from povwatch.stage import Stage


def _inputs(run: Run) -> object:
    from povwatch.intake.ledger import revision
    from povwatch.staging.scopes import published_fields

    return revision(run, "extract"), published_fields(run.settings)


STAGE = Stage(
    name="staging",
    run="povwatch.staging.households:stage_households",
    writes=(
        "lines",
        "households",
        "features",
        "model_inputs",
        "village_waves",
        "waves",
        "held_households",
        "latest_households",
    ),
    keeps=("households",),
    settings=("fields", "intake", "areas", "lines", "dimensions", "features"),
    token=_inputs,
)
