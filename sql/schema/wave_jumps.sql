-- One row per sign that a township's wave is unlike the one before for a reason in the data, such
-- as a cut-off export or a recoded column.
create or replace table wave_jumps (
    county varchar,
    township varchar,
    year integer,
    check_id varchar,  -- 'households_gone', 'township_replaced', or 'leap_' and a feature's name.
    message varchar  -- What changed, by how much, and what to do.
);
