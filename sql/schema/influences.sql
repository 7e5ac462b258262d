-- One row per initial state and process, with its coefficients packed. Read them through
-- indicator_influences and dimension_influences.
create or replace table influences (
    household_id varchar,
    step integer,  -- 0 for the initial state; otherwise the step in processes.
    kind varchar,  -- initial, stable, return or unstable.
    cluster integer,  -- Its type's number within the kind.
    input_hash ubigint,  -- A digest of the two rows that it was explained from.
    alphas smallint[]  -- Alpha times 10,000, in the order of state_classifier.features.
);
