-- One row per township and wave. The past of a household that moved in makes no wave.
with present as (
    select county, township, year, count(*) as households, sum(size) as people
    from households
    group by all
)

select
    present.*,
    lag(year) over township as previous_year,
    lead(year) over township as next_year,
    next_year is null as is_latest
from present
semi join village_waves as covered
    on covered.year = present.year
    and covered.county is not distinct from present.county
    and covered.township is not distinct from present.township
window township as (partition by county, township order by year)
order by county, township, year
