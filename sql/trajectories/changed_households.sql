-- One row per household whose path is missing or out of date, or which is gone.
with now as (
    select household_id, bit_xor(hash(year, input_hash)) as input_hash
    from states
    where state is not null
    group by household_id
)

select household_id, now.input_hash
from now
full join pathways using (household_id)
where getvariable('anew') or now.input_hash is distinct from pathways.input_hash
