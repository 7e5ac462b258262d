-- One row per process of a changed household.
select * exclude (letter)
from typed_cases
where kind <> 'initial'
order by household_id, step
