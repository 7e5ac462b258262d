-- One row per household with a known state: its initial state, then its processes in order.
create or replace table pathways (
    household_id varchar,
    initial_cluster integer,  -- The type of its initial state; NULL without a classifier.
    path varchar,  -- Such as I-U-S: initial, then U (unstable), S (stable) or R (return).
    typed_path varchar,  -- The same with each step's type, such as I4-U1-S6.
    first_state varchar,  -- Its first known state.
    last_state varchar,  -- Its last known state.
    mixed_sources boolean,  -- Some process on it spans states from different sources.
    input_hash ubigint  -- A hash of the states that it was traced from.
);
