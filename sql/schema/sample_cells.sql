-- One row per village, stratum and cluster: the smallest groups from which estimates add up.
create or replace table sample_cells (
    cell_id integer,  -- The cell's number, which holds within this file only.
    county varchar,
    township varchar,
    village varchar,
    stratum varchar,  -- The sample's stratum; NULL without `measure.strata`.
    cluster varchar  -- The sample's cluster; NULL where each household is its own.
);
