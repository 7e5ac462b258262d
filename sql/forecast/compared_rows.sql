-- One row per pair of a fixed sample of households, for the comparison of models.
with sampled as (
    select household_id
    from pairs
    group by household_id
    order by hash(household_id), household_id
    limit getvariable('households')
)

select *, 1.0::double as weight, (hash(household_id) >> 32)::bigint as lot
from pairs
semi join sampled using (household_id)
