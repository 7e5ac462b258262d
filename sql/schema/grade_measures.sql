-- One row per area, year and risk grade.
create or replace table grade_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    grade varchar,  -- By the count of deprivations: high, medium or low.
    households integer,  -- The measured households of that grade.
    share double  -- Their weighted share of the measured households.
);
