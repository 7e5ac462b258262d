-- One row per household, in its latest wave: its multiway Mahalanobis distance from the reference
-- group, on the variables that screening kept. Both distances are NULL if it has none of them.
create or replace table mmd (
    household_id varchar,
    year integer,
    distance double,  -- The scaled squared distance in any direction. The reference group's mean is about 1.
    adverse_distance double,  -- The distance of shortfalls alone, on normal scores; 0 unless the household is now worse off.
    threshold double,  -- Youden's threshold on adverse_distance; NULL if the space failed its validation.
    flagged boolean,  -- Whether adverse_distance is above the threshold.
    duration varchar,  -- If flagged: long_standing or recent; NULL with no earlier wave to judge by.
    is_reference boolean,  -- True in the reference group, false in the abnormal group, NULL in neither.
    waves integer,  -- In how many of the unfolded waves it was seen.
    space varchar,  -- The county whose reference space scored it; NULL for the pooled one.
    input_hash ubigint  -- A hash of what the row was computed from.
);
