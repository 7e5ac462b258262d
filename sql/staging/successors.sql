-- One row per place ever recorded, with its name today. A name that fell out of use lives on
-- where most of its last households are now, even if the settings do not list the change.
with last_of_townships as (
    from flows
    qualify year = max(year) over (partition by county, township)
),

townships as (
    select county, township, county_now, township_now
    from last_of_townships
    group by county, township, county_now, township_now
    qualify 2 * sum(households) > sum(sum(households)) over (partition by county, township)
),

last_of_villages as (
    from flows
    qualify year = max(year) over (partition by county, township, village)
),

majorities as (
    from last_of_villages
    qualify 2 * households > sum(households) over (partition by county, township, village)
),

villages as (
    from majorities
    where (county, township, village) is distinct from (county_now, township_now, village_now)
        -- One or two households that settle elsewhere do not take their village with them.
        and (households >= 3 or (county, township) is not distinct from (county_now, township_now))
)

select
    places.*,
    coalesce(villages.county_now, townships.county_now, places.county) as county_now,
    coalesce(villages.township_now, townships.township_now, places.township) as township_now,
    coalesce(villages.village_now, places.village) as village_now
from (select distinct county, township, village from flows) as places
left join townships
    on (townships.county, townships.township) is not distinct from (places.county, places.township)
left join villages
    on (villages.county, villages.township, villages.village)
        is not distinct from (places.county, places.township, places.village)
