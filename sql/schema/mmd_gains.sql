-- One row per reference space and feature: the result of screening.
create or replace table mmd_gains (
    space varchar,  -- The county whose reference space this is; NULL for the pooled one.
    feature varchar,
    gain double,  -- The mean ratio of runs with it less that of runs without, in decibels; NULL if it is constant or has no direction.
    kept boolean  -- Whether the distances use it.
);
