-- One row per area and wave after the first.
with covered as (
    select cell_id, year
    from sample_cells as cells
    join village_waves as waves
        on (waves.county, waves.township, waves.village)
            is not distinct from (cells.county, cells.township, cells.village)
),

renumbered as (
    select distinct earlier_household_id as household_id, year
    from household_links
    where kind = 'renumbered'
),

fates as (
    select
        cell_id, year,
        case
            when renumbered.year is not null then 'renumbered'
            when held_households.year is not null then 'held'
            when covered.year is null then 'not_covered'
            else 'gone'
        end as fate,
        deprived_before & 1 = 1 as was_poor,
        count(*) as n
    from leavers
    left join renumbered using (household_id, year)
    left join held_households using (household_id, year)
    left join covered using (cell_id, year)
    where is_changed(year)
    group by all
    union all
    select cell_id, year, if(in_both, 'stayed', 'joined'), null, count(*)
    from new_histories
    where previous_year is not null and is_changed(year)
    group by cell_id, year, in_both
),

places as (
    select
        area_id, year,
        sum(if(fate <> 'joined', n, 0)) as previous,
        sum(if(fate = 'stayed', n, 0)) as stayed,
        sum(if(fate = 'gone', n, 0)) as gone,
        sum(if(fate = 'renumbered', n, 0)) as renumbered,
        sum(if(fate = 'held', n, 0)) as held,
        sum(if(fate = 'not_covered', n, 0)) as not_covered,
        sum(if(fate = 'joined', n, 0)) as joined,
        sum(if(fate = 'gone' and was_poor, n, 0)) as gone_poor
    from fates
    join area_cells using (cell_id)
    group by all
)

select * exclude (area_id), gone / nullif(previous - not_covered, 0) as attrition_rate
from places
join areas using (area_id)
order by year, area_id
