-- One row per area, year and subgroup of each breakdown in `measure.groups`.
create or replace table group_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    breakdown varchar,  -- The breakdown's name in the settings.
    subgroup varchar,  -- Its value, as text; NULL for the households where it is unknown.
    households integer,  -- The subgroup's measured households.
    h double,  -- Its headcount ratio.
    a double,  -- Its intensity.
    m0 double,  -- Its adjusted headcount ratio.
    h_se double,  -- H's standard error.
    a_se double,  -- A's standard error.
    m0_se double,  -- M0's standard error.
    population_share double,  -- Its share of the area's measured population.
    contribution double  -- Its share of the area's M0.
);
