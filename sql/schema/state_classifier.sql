-- One row about the state classifier in use; none if it could not be fitted.
create or replace table state_classifier (
    model_id varchar,  -- A digest of the fitted trees.
    label_source varchar,  -- recorded, or rule where too few states were recorded to learn from.
    classes varchar[],  -- The states that it tells apart, worst first.
    features varchar[],  -- The features that it sees, in order.
    left_out varchar[],  -- Features left out because one state's rows lack them and another's do not.
    labelled_rows bigint,  -- Rows with a known state when it was fitted.
    training_rows bigint,  -- Rows that the first fold's model learned from or stopped by.
    rounds integer,  -- That model's boosting rounds, after early stopping.
    settings json,  -- Its XGBoost settings.
    note varchar  -- Says so when it learns a rule from the rule's own inputs.
);
