from povwatch.stage import Stage

STAGE = Stage(
    "states",
    run="povwatch.states.assignment:update_states",
    reads=(
        "known_states",
        "model_inputs",
        "waves",
        "deprivation_patterns",
        "state_classifier",
        "state_adjustments",
    ),
    writes=("states", "state_transitions"),
    keeps=("states", "state_transitions"),
    settings=("states",),
)
