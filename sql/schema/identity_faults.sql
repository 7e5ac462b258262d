-- One row per household, year and kind of fault in its member rows. No ID number is shown.
create or replace table identity_faults (
    household_id varchar,
    year integer,
    kind varchar,  -- 'bad_id_number', 'person_twice' or 'members_disagree'.
    other_household_id varchar,  -- Another household that holds the same person, if any does.
    fields varchar[]  -- The household fields on which its members disagree.
);
