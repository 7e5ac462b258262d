-- One row per township, wave and feature: how often it is known, and its plain, unweighted mean.
create or replace table wave_summaries (
    county varchar,
    township varchar,
    year integer,
    feature varchar,
    known integer,  -- Households with a value.
    mean double,  -- Their mean; for a flag, the share that is true.
    variance double  -- Their variance, over `known` households.
);
