-- One row per cell, year and record of poverty so far: the sums that `chronic_poverty` adds up.
create or replace table chronic_cells (
    cell_id integer,  -- The cell in `sample_cells`.
    year integer,
    duration double,  -- The share of their measured waves that these households spent poor.
    households integer,  -- How many they are.
    weight double  -- Their weight.
);
