-- One row per area, year and cut-off in `cutoffs`. For standard errors, use `poverty_at`.
create or replace table cutoff_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    kind varchar,  -- What the cut-off applies to: the weighted score, or the count of indicators.
    cutoff double,  -- A household is poor at this score or count, or above.
    h double,  -- The share who are poor.
    a double,  -- Their mean weighted score; NULL if there are none.
    m0 double  -- H times A.
);
