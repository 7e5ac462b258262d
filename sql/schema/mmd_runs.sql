-- One row per reference space and run of its two-level orthogonal array.
create or replace table mmd_runs (
    space varchar,  -- The county whose reference space this is; NULL for the pooled one.
    run integer,  -- The array's row.
    features varchar[],  -- The features that the run uses, each with all its waves.
    signal_to_noise double  -- Taguchi's larger-the-better ratio of the abnormal group's adverse distances, in decibels.
);
