from povwatch.stage import Stage

STAGE = Stage(
    "classifier",
    run="povwatch.classifier.training:update_classifier",
    reads=("households", "latest_households", "model_inputs", "features", "scores"),
    writes=("state_classifier", "state_scores", "state_confusion", "state_calibration"),
    settings=("states",),
)
