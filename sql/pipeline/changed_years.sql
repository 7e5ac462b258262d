-- One row: the first and last years that are new, gone or changed, and whether any result stands.
with compared as (
    select year, now.edition is distinct from last.edition as changed
    from years_now as now
    full join (from year_editions where stage = getvariable('stage')) as last using (year)
)

select
    coalesce(min(year) filter (changed), max(year) + 1, 0) as since,
    coalesce(max(year) filter (changed), since) as until,
    bool_or(not changed) is true or exists (from townships_compared where not is_due) as keeps_any
from compared
