-- One row per place, year, and place where the households recorded there are now.
select
    seen.year,
    coalesce(seen.county, last.county) as county,
    coalesce(seen.township, last.township) as township,
    coalesce(
        seen.village, case when coalesce(seen.township = last.township, true) then last.village end
    ) as village,
    last.county as county_now,
    last.township as township_now,
    last.village as village_now,
    count(*) as households,
    count(seen.weight) as weighted
from sightings as seen
join last_places as last using (household_id)
group by all
