-- One row per township and wave that lacks far more of the previous wave's households than usual.
with losses as (
    select
        waves.county, waves.township, waves.next_year as year, waves.year as previous_year,
        count(*) as households,
        count(*) filter (later.household_id is null and held.household_id is null) as gone,
        gone / count(*) as share,
        waves.next_year - waves.year as gap
    from households as earlier
    join waves
        on waves.year = earlier.year
        and waves.county is not distinct from earlier.county
        and waves.township is not distinct from earlier.township
    left join households as later
        on later.household_id = earlier.household_id and later.year = waves.next_year
    left join held_households as held
        on held.household_id = earlier.household_id and held.year = waves.next_year
    where waves.next_year is not null
    group by waves.county, waves.township, waves.year, waves.next_year
),

yardsticks as (
    select
        *,
        -- A longer gap between waves loses more.
        greatest(
            median(share) over own_past,
            1 - pow(median(pow(1 - share, 1 / gap)) over own_past, gap)
        ) as own_share,
        median(share) over neighbours as neighbours_share
    from losses
    window
        own_past as (
            partition by county, township order by year
            rows between unbounded preceding and 1 preceding
        ),
        neighbours as (
            partition by year
            rows between unbounded preceding and unbounded following exclude current row
        )
),

-- With nothing to go by, a third is usual, as in surveys. The caps keep one bad export from
-- excusing the next.
judged as (
    select
        *,
        case
            when own_share is not null then least(own_share, 0.5)
            else least(neighbours_share, 1 / 3)
        end as usual,
        greatest(usual, 0.02) as by_chance
    from yardsticks
)

select county, township, year, previous_year, households, gone, share
from judged
where gone >= 5
    and share > 1.5 * usual + 0.05
    and share > by_chance + 4 * sqrt(by_chance * (1 - by_chance) / households)
order by county, township, year
