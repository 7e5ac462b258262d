-- One row per household and wave whose state is missing or out of date.
select state_inputs.*, fold, row_number() over () as position
from state_inputs
anti join (from states where year >= getvariable('since')) using (household_id, year, input_hash)
join household_draws using (household_id)
