-- One row per case, with its type if it has one.
select cases.* exclude (input_hash), cluster, upper(cases.kind[1]) as letter
from cases
left join influences using (household_id, step)
