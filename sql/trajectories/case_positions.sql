-- One row per case, with where its explained rows lie.
select household_id, step, kind, start_year, end_year, position as start, position as "end"
from cases
join first_rows using (household_id)
where kind = 'initial'
union all
select cases.household_id, step, kind, start_year, end_year, starts.position, ends.position
from cases
join end_rows as starts on starts.household_id = cases.household_id and starts.year = start_year
join end_rows as ends on ends.household_id = cases.household_id and ends.year = end_year
where kind <> 'initial'
order by household_id, step
