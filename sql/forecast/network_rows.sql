-- One row per pair that the grade network learns from: an even sample of those with a next grade.
select *, (hash(household_id) >> 1)::bigint as owner
from pairs
where next_grade >= 0
order by draw, household_id, year
limit getvariable('network_rows')
