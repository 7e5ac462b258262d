-- One row per household that has left and lives on under no other number.
with gone as (
    select household_id, year as last_seen, county, township, village
    from latest_households
    anti join household_links as links
        on links.earlier_household_id = latest_households.household_id
        and links.year > latest_households.year
    where has_left
)

select
    gone.*,
    households.income,
    households.income < households.monitoring_line as below_line,
    min(covered.year) as year
from gone
join households
    on households.household_id = gone.household_id and households.year = gone.last_seen
join village_waves as covered
    on covered.year > gone.last_seen
    and covered.county is not distinct from gone.county
    and covered.township is not distinct from gone.township
    and covered.village is not distinct from gone.village
group by all
order by gone.household_id
