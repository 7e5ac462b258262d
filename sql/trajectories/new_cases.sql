-- One row per case that has no kept explanation.
select household_id, step, kind, start_year, end_year, input_hash
from cases
anti join influences using (household_id, step)
