-- One row per area at each level. A level that the data does not have is absent.
create or replace table areas (
    area_id integer,  -- The area's number, which holds within this file only; 0 is the whole.
    level varchar,
    county varchar,
    township varchar,
    village varchar
);
