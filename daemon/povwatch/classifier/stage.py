from povwatch.stage import Stage

KNOWN_STATES = Stage(
    "known_states",
    run="povwatch.classifier.known:update_known_states",
    reads=("households", "latest_households", "scores"),
    writes=("known_states",),
    keeps=("known_states",),
    settings=("states",),
)

STAGE = Stage(
    "classifier",
    run="povwatch.classifier.training:update_classifier",
    reads=("known_states", "latest_households", "model_inputs", "features", "lines"),
    writes=(
        "state_classifier",
        "state_adjustments",
        "state_scores",
        "state_confusion",
        "state_calibration",
    ),
    settings=("states",),
)
