-- One row per validation, state and tenth of the test rows, by the probability of that state.
create or replace table state_calibration (
    validation varchar,  -- household (tested on unseen households) or time (on the last wave).
    year integer,  -- The wave tested on; NULL for validation by household.
    state varchar,  -- The state whose probability is checked.
    predicted double,  -- The mean probability.
    observed double,  -- The share of those rows that are in the state.
    rows integer  -- Test rows.
);
