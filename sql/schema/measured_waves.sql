-- One row per township and year: which indicators its scores are made of. An indicator whose
-- column the whole wave lacks is dropped there, and the other weights are rescaled.
create or replace table measured_waves (
    county varchar,
    township varchar,
    year integer,
    dropped varchar[],  -- The indicators that were dropped.
    comparable boolean,  -- Whether the wave before had the same indicators; NULL for a first wave.
    measured_bits bigint,  -- The bits of the indicators that remain.
    points bigint  -- Their points added up: the score's denominator.
);
