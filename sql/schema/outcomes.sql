-- One row per household and year: whether `forecast.outcome` holds.
create or replace table outcomes (
    household_id varchar,
    year integer,
    is_case boolean  -- NULL where it is unknown, or rests on a state that the classifier filled in.
);
