-- One row per area, year and length.
with places as (
    select
        area_id, year, waves,
        count(*) as households,
        count(exited) as followed,
        count(nullif(exited, false)) as exited,
        sum(weight) as w,
        sum(if(poor_waves.exited, weight, 0))
            / nullif(sum(if(poor_waves.exited is null, 0, weight)), 0) as exit_rate
    from poor_waves
    join area_cells using (cell_id)
    where weight is not null
    group by area_id, year, waves
)

select
    * exclude (area_id, w),
    w / nullif(sum(w) over (partition by area_id, year), 0) as share
from places
join areas using (area_id)
order by year, area_id, waves
