from povwatch.stage import Stage

STAGE = Stage(
    "pathways",
    run="povwatch.pathways.tracing:update_pathways",
    reads=("states", "state_classifier", "model_inputs", "features", "latest_households"),
    writes=(
        "processes",
        "pathways",
        "influences",
        "indicator_influences",
        "dimension_influences",
        "state_importance",
        "typologies",
        "typology_trials",
        "pathway_types",
        "type_influences",
        "household_areas",
        "path_shares",
        "initial_type_outcomes",
        "type_routes",
        "type_bridges",
        "type_spread",
        "household_outlook",
    ),
    keeps=("processes", "pathways", "influences"),
    settings=("pathways",),
)
