from povwatch.stage import Stage

_RELATIONS = ("mmd", "mmd_reasons", "mmd_spaces", "mmd_runs", "mmd_gains", "mmd_roc", "mmd_scores")

STAGE = Stage(
    name="mmts",
    run="povwatch.mmts.scoring:score_households",
    reads=("households", "model_inputs", "waves", "latest_households", "scores", "states"),
    writes=_RELATIONS,
    keeps=_RELATIONS,
    settings=("mmts",),
)
