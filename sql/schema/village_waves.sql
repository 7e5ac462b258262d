-- One row per village and year in which an export covered it.
create or replace table village_waves (
    county varchar,
    township varchar,
    village varchar,
    year integer
);
