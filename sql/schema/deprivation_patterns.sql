-- One row per household and year, with its deprivations packed into bits (see `indicators.bit`).
-- Every measure is computed from this; `scores` and `deprivations` are easier to read.
create or replace table deprivation_patterns (
    household_id varchar,
    year integer,
    cell_id integer,  -- Its cell in `sample_cells`.
    weight double,  -- Its weight in every rate, times its size when people are counted.
    measured_bits bigint,  -- The indicators that its township's wave measures.
    known_bits bigint,  -- Those of them that are known for this household.
    deprived_bits bigint,  -- Those in which it is deprived.
    score double,  -- As in `scores`.
    deprived_count integer,  -- As in `scores`.
    poor boolean,  -- As in `scores`.
    grade varchar,  -- As in `scores`.
    income double  -- Income per head.
);
