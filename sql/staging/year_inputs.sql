-- What a year's rows in `households` depend on: its files, its lines, and where each of its
-- households is now.
select year, hash(sha256, batch, sheet_id, reading) as part
from (select extract_id, sha256, batch, unnest(years) as year from store.extracts)
join store.sheets using (extract_id)
where kind = 'extract'
union all
select year, hash(poverty_line, monitoring_line)
from lines
union all
select sightings.year, hash(household_id, homes.county, homes.township, homes.village)
from sightings
join homes using (household_id)
