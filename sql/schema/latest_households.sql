-- One row per household ever seen: where it is now, and whether it has left.
create or replace table latest_households (
    household_id varchar,
    year integer,  -- The last wave in which it was seen.
    county varchar,
    township varchar,
    village varchar,
    has_left boolean  -- Whether a later wave covers its village and lacks it.
);
