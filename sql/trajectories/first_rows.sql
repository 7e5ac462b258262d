-- One row per initial state to explain.
select household_id, start_year as year, model_year, row_number() over () - 1 as position
from new_cases
where kind = 'initial'
