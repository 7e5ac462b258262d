-- One row per area and year: its measured households by how often they have been poor so far.
-- Those measured only once are left out. The three shares add up to 1.
create or replace table chronic_poverty (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    households integer,  -- The households measured in this wave and an earlier one.
    chronic double,  -- The share poor in at least `measure.chronic` of their waves so far.
    transient double,  -- The share poor in some of them, but fewer.
    never double,  -- The share poor in none.
    chronic_duration double  -- The mean share of their waves that the chronic spent poor.
);
