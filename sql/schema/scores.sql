-- One row per household and year. All four results are NULL if any measured indicator is unknown.
create or replace view scores (
    household_id,
    year,
    score,  -- The weighted share of the indicators in which it is deprived.
    deprived_count,  -- How many those are.
    poor,  -- Whether the score is at or above the cut-off k.
    grade  -- The risk grade by that count: high, medium or low.
) as
select household_id, year, score, deprived_count, poor, grade
from deprivation_patterns;
