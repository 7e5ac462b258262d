-- One row per household: where it was last recorded. A blank does not erase an earlier name.
with latest as (
    select
        household_id,
        max(year) as year,
        arg_max(county, year) as county,
        arg_max(township, year) as township,
        arg_max(village, year) as village,
        arg_max(township, year) filter (village is not null) as township_of_village
    from sightings
    group by household_id
)

select
    household_id, year, county, township,
    case when coalesce(township_of_village = township, true) then village end as village
from latest
