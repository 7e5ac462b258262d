-- One row per flagged household and each of the features, five at most, that put it there.
create or replace table mmd_reasons (
    household_id varchar,
    year integer,
    position integer,  -- 1 for the weightiest reason.
    feature varchar,
    value double,  -- The household's value in the last of `years`, in the feature's own units.
    reference_value double,  -- The reference group's mean as many waves back, winsorised at 5%, in the same units.
    years integer[],  -- The waves in which it fell clearly short of the reference group.
    share double  -- The feature's share of the household's squared shortfalls.
);
