-- One row per wanted household and wave: each feature as it then stood.
select model_inputs.* exclude (household_id, year, row_hash)
from wanted
join model_inputs using (household_id, year)
order by wanted.slot
