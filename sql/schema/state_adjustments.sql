-- One row per later wave that the classifier fitted badly, and for which it has more trees.
create or replace table state_adjustments (
    year integer,
    model_id varchar,  -- A digest of the trees that score this wave.
    rounds integer,  -- Boosting rounds added to the first fold's model.
    rows bigint,  -- The wave's rows on which it was adjusted and tested.
    loss_before double,  -- The classifier's log loss on them.
    loss_after double  -- The same with the added trees, each row by a model that never saw it.
);
