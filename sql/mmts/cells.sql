-- One row per row of mmd_window, with its features. No feature's name can begin with a #.
select
    mmd_window.place as "#place",
    mmd_window.lag as "#lag",
    (not mmd_groups.is_reference)::double as "#abnormal",
    model_inputs.* exclude (household_id, year, row_hash)
from mmd_window
join model_inputs using (household_id, year)
left join mmd_groups using (household_id, year)
