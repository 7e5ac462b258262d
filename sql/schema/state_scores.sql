-- One row per validation and score of the state classifier.
create or replace table state_scores (
    model varchar,  -- The kind of model.
    validation varchar,  -- household (tested on unseen households) or time (on the last wave).
    year integer,  -- The wave tested on; NULL for validation by household.
    metric varchar,  -- auc_<state>, macro_auc, macro_f1, accuracy, brier, calibration_error or rows.
    value double,  -- The score; NULL where it is undefined.
    note varchar  -- Says so when the model learns a rule from the rule's own inputs.
);
