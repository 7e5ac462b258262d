-- What the dynamics depend on besides the measures and the waves.
with marks as (
    select household_id, year, 'held' as kind from held_households
    union all
    select earlier_household_id, year, kind from household_links
)

select marks.year, true as is_local, county, township, hash(household_id, kind) as part
from marks
join latest_households using (household_id)
