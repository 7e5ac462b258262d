-- One row per household and unfolded wave in which it was seen, with its features.
select
    mmd_groups."#place",
    mmd_groups."#lag",
    (not mmd_groups.is_reference)::double as "#abnormal",
    model_inputs.* exclude (household_id, year, row_hash)
from mmd_groups
join model_inputs using (household_id, year)
