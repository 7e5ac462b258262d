-- One row per validation, known state and predicted state.
create or replace table state_confusion (
    validation varchar,  -- household (tested on unseen households) or time (on the last wave).
    year integer,  -- The wave tested on; NULL for validation by household.
    state varchar,  -- The known state.
    predicted varchar,  -- The state that the classifier finds likeliest.
    rows integer  -- Test rows.
);
