-- One row per household, year and kind of fault in its members' numbers, which are not shown.
create or replace table identity_faults (
    household_id varchar,
    year integer,
    kind varchar,  -- 'bad_id_number' or 'person_twice'.
    other_household_id varchar  -- Another household that holds the same person, if any does.
);
