-- One row: the first year that is new, gone or changed, and whether any stands before it.
with compared as (
    select year, now.edition is distinct from last.edition as changed
    from editions_now as now
    full join (from year_editions where stage = getvariable('stage')) as last using (year)
)

select
    coalesce(min(year) filter (changed), max(year) + 1, 0) as since,
    coalesce(min(year) < since, false) as keeps_any
from compared
