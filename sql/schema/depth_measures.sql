-- One row per area, year and power: M1, M2 and M3, which weigh each deprivation of the poor by
-- its gap. Empty unless a deprivation has a `gap`; one without counts as a gap of 1.
create or replace table depth_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    power integer,  -- To which the gaps are raised: 1 gives M1.
    households integer,  -- The measured households, less the poor ones with an unknown gap.
    value double,  -- The mean of the poor's weighted gaps, over everybody.
    se double  -- Its standard error.
);
