-- One row per year and stratum: the size of the sample, which standard errors need.
create or replace table sample_strata (
    year integer,
    stratum_id integer,  -- The stratum in `area_cells`.
    units integer  -- Its clusters, or its households where there are none.
);
