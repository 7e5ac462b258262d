-- One row per household whose path is missing or out of date, or which is gone.
-- Staying stable adds nothing to a path, so the years after it last became stable are left out.
with known as not materialized (
    select household_id, year, state = 'stable' as is_stable, hash(year, input_hash) as input_hash
    from states
    semi join due_households using (household_id)
    where state is not null
),

last_lows as (
    select household_id, max(year) as last_low from known where not is_stable group by household_id
),

now as (
    select
        household_id,
        hash(
            bit_xor(if(year <= last_low, input_hash, null)),
            arg_min(input_hash, if(year <= last_low, null, year))
        ) as input_hash
    from known
    left join last_lows using (household_id)
    group by household_id
)

select household_id, now.input_hash
from now
full join (from pathways anti join standing_households using (household_id)) as traced
    using (household_id)
where getvariable('anew') or now.input_hash is distinct from traced.input_hash
