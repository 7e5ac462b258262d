-- One row per household and year at which a process starts or ends. A model explains each once.
select *, row_number() over () - 1 as position
from (
    select distinct household_id, unnest([start_year, end_year]) as year, model_year
    from new_cases
    where kind <> 'initial'
)
