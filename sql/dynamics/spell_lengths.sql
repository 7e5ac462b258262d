-- One row per area, year from `resumed` on, and length.
with numbered as (
    select cell_id, year, row_number() over (partition by cell_id order by year) as wave
    from cell_waves
),

in_spells as (
    select
        patterns.cell_id, patterns.year, weight,
        now.wave - first.wave + 1 as waves,
        case when patterns.year < end_year then false when ending = 'exit' then true end as exited
    from deprivation_patterns as patterns
    join spells
        on spells.household_id = patterns.household_id
        and patterns.year between start_year and end_year
    join numbered as now on now.cell_id = patterns.cell_id and now.year = patterns.year
    join numbered as first on first.cell_id = patterns.cell_id and first.year = start_year
    where poor and patterns.year >= getvariable('resumed')
),

places as (
    select
        area_id, year, waves,
        count(*) as households,
        count(exited) as followed,
        count(nullif(exited, false)) as exited,
        sum(weight) as w,
        sum(if(in_spells.exited, weight, 0))
            / nullif(sum(if(in_spells.exited is null, 0, weight)), 0) as exit_rate
    from in_spells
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
