-- One row per township or declared group: the cases that the high band missed, over all origins.
with members as (
    select 'township' as grouped_by, concat_ws('/', county, township) as value, next_case, listed
    from checked
    join townships_now using (place)
    union all
    select grouped_by, value, next_case, listed
    from checked
    join group_members using (household_id, year)
),

tallies as (
    select
        grouped_by,
        nullif(value, '') as value,
        count(*) as eligible,
        count(*) filter (listed) as listed,
        count(*) filter (next_case) as cases,
        count(*) filter (next_case and not listed) as missed
    from members
    group by all
),

-- Wilson's 95% interval.
intervals as (
    select
        *,
        missed / nullif(cases, 0) as miss_rate,
        (missed + 1.92) / (cases + 3.84) as centre,
        1.96 * sqrt(missed * (1 - miss_rate) + 0.96) / (cases + 3.84) as reach
    from tallies
)

select
    * exclude (centre, reach),
    abs(round(centre - reach, 3)) as low,
    round(centre + reach, 3) as high
from intervals
order by grouped_by, value
