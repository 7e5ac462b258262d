-- A random sample of one kind's cases, which their keys alone decide.
select household_id, step, alphas
from influences
where kind = getvariable('kind')
order by hash(household_id, step), household_id, step
limit getvariable('rows')
