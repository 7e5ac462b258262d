-- One row per township and origin: how the high band did.
with tallies as (
    select
        place,
        year,
        count(*) as eligible,
        count(*) filter (listed) as listed,
        count(*) filter (next_case) as cases,
        count(*) filter (next_case and listed) as caught
    from checked
    group by place, year
)

select county, township, tallies.* exclude (place), 1 - caught / nullif(cases, 0) as miss_rate
from tallies
join townships_now using (place)
order by county, township, tallies.year
