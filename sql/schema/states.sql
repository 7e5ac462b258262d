-- One row per household and wave: poor, unstable or stable. The probabilities come from a model
-- that never trained on the household; they are NULL without a classifier, and 0 for a state too
-- rare to learn.
create or replace table states (
    household_id varchar,
    year integer,
    state varchar,  -- poor, unstable or stable; NULL if unknown.
    source varchar,  -- recorded, model (a blank that the classifier filled) or rule (lines or score).
    p_poor float,  -- The classifier's probability of poor.
    p_unstable float,  -- The classifier's probability of unstable.
    p_stable float,  -- The classifier's probability of stable.
    looks_unstable boolean,  -- Recorded stable, though the classifier finds that unlikely.
    input_hash ubigint  -- A hash of what the row was computed from.
);
