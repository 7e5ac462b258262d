-- One row per household and wave whose state is missing or out of date.
select state_inputs.*, row_number() over () as position
from state_inputs
anti join (from states where is_changed(year)) using (household_id, year, input_hash)
