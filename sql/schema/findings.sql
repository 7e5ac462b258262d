-- One row per check, household and year in which the check found something.
create or replace table findings (
    check_id varchar,  -- The check, as in `checks`.
    household_id varchar,
    year integer,
    message varchar,  -- What was found, with the values to check.
    county varchar,
    township varchar,
    village varchar,
    other_household_id varchar,  -- The other household in a split, new number or double entry.
    is_latest boolean  -- Whether the year is the township's latest wave.
);
