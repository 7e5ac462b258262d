-- One row per cell, wave after the first, and outcome: the sums that `return_rates` adds up.
create or replace table return_cells (
    cell_id integer,  -- The cell in `sample_cells`.
    year integer,
    item integer,  -- The indicator's position; 0 for poverty as a whole.
    entry struct(ny double, nx double, y double, x double, yy double, xy double, xx double),  -- The `ratio_sums` of the return rate.
    relapse struct(ny double, nx double, y double, x double, yy double, xy double, xx double),  -- Those of the relapse rate.
    exit struct(ny double, nx double, y double, x double, yy double, xy double, xx double),  -- Those of the exit rate.
    returned_weight double,  -- The weight of those who became deprived.
    deprived_weight double,  -- The weight of those deprived now.
    known_weight double  -- The weight of those whose outcome is known now.
);
