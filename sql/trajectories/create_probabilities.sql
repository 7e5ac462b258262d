-- One row per changed row that the classifier has scored.
create temp table probabilities (position bigint, p_poor float, p_unstable float, p_stable float, p_stable_unadjusted float)
