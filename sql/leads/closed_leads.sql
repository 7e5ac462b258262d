-- One row per lead that a visit closed, under its household's present number and area.
with recursive closed as (
    select leads.*, visits.result, visits.visited_on
    from store.leads
    join visits using (lead_id)
    where visits.closes
),

numbers as (
    select lead_id, household_id, 0 as changes from closed
    union all
    select lead_id, link.household_id, changes + 1
    from numbers
    join household_links as link on link.earlier_household_id = numbers.household_id
    where link.kind = 'renumbered'
),

present as (
    select lead_id, arg_max(household_id, changes) as household_id from numbers group by lead_id
)

select closed.* exclude (household_id, county, township, village), home.household_id, home.county, home.township
from closed
join present using (lead_id)
join latest_households as home on home.household_id = present.household_id
