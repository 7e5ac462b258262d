-- One row per township: the new cases expected at its next wave, if no household leaves the file.
create or replace table expected_cases (
    county varchar,
    township varchar,
    year integer,  -- The wave that the forecast is made from.
    eligible integer,  -- Households that are not cases in that wave.
    expected double,  -- The sum of their probabilities; NULL where there are none.
    low integer,  -- The low end of a 95% interval for the count.
    high integer,  -- Its high end.
    inputs_hash ubigint  -- A digest of the township's rows. It is scored again when this changes.
);
