-- One row per township name that first appears in a wave just as others of its county end.
with sightings as (
    select county, township, recorded_township as name, year, count(*) as households
    from households
    where recorded_township is not null
    group by all
),

-- A household that moved here from another county brings along its old township's name.
spans as (
    select
        county, name, min(year) as first_year, max(year) as last_year,
        first(township order by households desc, township) as township
    from sightings
    group by county, name
    having max(households) >= 3
),

county_waves as (
    select county, year, lag(year) over (partition by county order by year) as previous_year
    from (select distinct county, year from waves)
)

select
    new.county, new.township, new.first_year as year, new.name,
    list(old.name order by old.name) as vanished
from spans as new
join county_waves
    on county_waves.county is not distinct from new.county and county_waves.year = new.first_year
join spans as old
    on old.county is not distinct from new.county and old.last_year = county_waves.previous_year
group by all
order by all
