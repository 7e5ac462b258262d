-- One row per household: where it belongs now, by current names, and when it was last seen.
select
    household_id, year,
    county_now as county, township_now as township, village_now as village
from last_places
join successors
    on successors.county is not distinct from last_places.county
    and successors.township is not distinct from last_places.township
    and successors.village is not distinct from last_places.village
