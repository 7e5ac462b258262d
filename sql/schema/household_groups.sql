-- One row per household, year and breakdown in `measure.groups`.
create or replace table household_groups (
    household_id varchar,
    year integer,
    breakdown varchar,  -- The breakdown's name in the settings.
    subgroup varchar  -- The household's value of it, as text; NULL if unknown.
);
