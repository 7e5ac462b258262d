-- One row per area and each cell of `sample_cells` within it. Join it to add cells up to areas.
create or replace table area_cells (
    area_id integer,  -- The area in `areas`.
    cell_id integer,  -- The cell in `sample_cells`.
    stratum_id integer,  -- The cell's stratum, as a number.
    cluster_id integer  -- The cell's cluster, as a number; 0 where each household is its own.
);
