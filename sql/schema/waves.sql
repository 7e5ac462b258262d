-- One row per township and year in which an export covered it. Transitions join consecutive waves.
create or replace table waves (
    county varchar,
    township varchar,
    year integer,
    previous_year integer,  -- The township's wave before, or NULL for its first.
    next_year integer,  -- Its wave after, or NULL for its latest.
    households integer,  -- Its households in this wave.
    people bigint,  -- Their sizes added up; NULL if none is known.
    is_latest boolean  -- Whether this is the township's latest wave.
);
