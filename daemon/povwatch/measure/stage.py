from povwatch.stage import Stage

CELLS = ("sample_cells", "areas", "area_cells")
BY_ROW = ("measured_waves", "deprivation_patterns", "household_groups")
BY_YEAR = (
    "sample_strata",
    "poverty_measures",
    "indicator_measures",
    "grade_measures",
    "income_measures",
    "group_measures",
    "depth_measures",
)

STAGE = Stage(
    name="measure",
    run="povwatch.measure.levels:measure_levels",
    reads=("households", "latest_households", "waves", "lines"),
    writes=(
        "indicators",
        "sample_cells",
        "areas",
        "area_cells",
        "measured_waves",
        "deprivation_patterns",
        "sample_strata",
        "deprivations",
        "scores",
        "reaches",
        "mass_of",
        "ratio_sums",
        "wilson_bound",
        "estimate_ratios",
        "alkire_foster",
        "poverty_at",
        "poverty_with",
        "poverty_measures",
        "area_contributions",
        "indicator_measures",
        "dimension_measures",
        "household_groups",
        "group_measures",
        "grade_measures",
        "cutoffs",
        "cutoff_measures",
        "cutoff_dimensions",
        "depth_measures",
        "foster_greer_thorbecke",
        "income_poverty_at",
        "income_measures",
        "household_history",
    ),
    keeps=(*CELLS, *BY_ROW, *BY_YEAR),
    settings=("deprivations", "measure", "dimensions"),
)

OF_TWO_WAVES = (
    "returner_measures",
    "returner_indicators",
    "attrition",
    "grade_transitions",
    "poverty_changes",
)
_DYNAMICS = (
    *("return_cells", "return_rates", *OF_TWO_WAVES),
    *("chronic_cells", "chronic_poverty", "spells", "spell_lengths"),
)

DYNAMICS = Stage(
    name="dynamics",
    run="povwatch.measure.dynamics:measure_dynamics",
    reads=(
        *("deprivation_patterns", "waves", "village_waves"),
        *("latest_households", "held_households", "household_links"),
    ),
    writes=_DYNAMICS,
    keeps=_DYNAMICS,
    settings=("measure",),
)
