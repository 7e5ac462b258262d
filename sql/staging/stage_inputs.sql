-- What the rows of `households` depend on: each household's stored rows and where it is now, and
-- for a whole year its lines, its places' names and whether it has weights.
select
    sheet_rows.year, true as is_local, homes.county, homes.township,
    hash(sum(hash(
        household_id, _sheet, _row, _in_force, homes.county, homes.township, homes.village
    ))) as part
from store.sheet_rows
join homes using (household_id)
-- Sheet 0 holds only what was made from the other rows.
where _sheet <> 0
group by all

union all by name
select year, true as is_local, county, township, hash(county, township, village) as part
from village_waves

union all by name
select true as is_local, county, township, hash(sum(hash(household_id))) as part
from latest_households
where has_left
group by all

union all by name
select year, false as is_local, hash(poverty_line, monitoring_line) as part
from lines

union all by name
select
    year, false as is_local,
    hash(sum(distinct hash(county, township, village)), sum(weighted) > 0) as part
from flows
group by year
