-- A random sample of the rows with a known state, which their keys alone decide.
with drawn as (
    select household_id, year, hash(household_id, year) as draw
    from states
    where state is not null
    order by draw, household_id, year
    limit getvariable('rows')
)

select household_id, year, row_number() over (order by draw, household_id, year) - 1 as position
from drawn
