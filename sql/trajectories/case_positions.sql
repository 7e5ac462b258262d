-- One row per case to explain, with where its explained rows lie.
select new_cases.*, position as start, position as "end"
from new_cases
join first_rows using (household_id)
where kind = 'initial'
union all
select new_cases.*, starts.position, ends.position
from new_cases
join end_rows as starts
    on starts.household_id = new_cases.household_id
    and starts.model_year = new_cases.model_year
    and starts.year = start_year
join end_rows as ends
    on ends.household_id = new_cases.household_id
    and ends.model_year = new_cases.model_year
    and ends.year = end_year
where kind <> 'initial'
order by household_id, step
