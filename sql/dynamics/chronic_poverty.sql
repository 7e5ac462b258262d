-- One row per area and year, from the first changed one on.
with cells as (
    select
        cell_id, year, duration,
        reaches(duration, getvariable('chronic')) as is_chronic,
        households as n,
        weight as w
    from chronic_cells
    where year >= getvariable('since')
),

places as (
    select
        area_id, year,
        sum(n) as households,
        sum(if(is_chronic, w, 0)) / nullif(sum(w), 0) as chronic,
        sum(if(duration > 0 and not is_chronic, w, 0)) / nullif(sum(w), 0) as transient,
        sum(if(duration = 0, w, 0)) / nullif(sum(w), 0) as never,
        sum(if(is_chronic, w * duration, 0)) / nullif(sum(if(is_chronic, w, 0)), 0)
            as chronic_duration
    from cells
    join area_cells using (cell_id)
    group by all
)

select * exclude (area_id)
from places
join areas using (area_id)
order by year, area_id
