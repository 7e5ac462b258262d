-- One row: the headline figures of all paths.
select
    count(*) as households,
    count(distinct (county, township)) as townships,
    avg((last_state = 'stable')::int) as stable,
    (
        select count(distinct household_id) from processes
        where kind = 'return' and not mixed_sources
    ) / nullif(count(*), 0) as returned,
    count(*) filter (mixed_sources) as across_sources,
    count(*) filter (has_left) as have_left
from pathways
join latest_households using (household_id)
