-- What a year's measures depend on besides its households: its waves, and the numbering of the
-- cells, which follows from every year's places, and strata and clusters if there are any.
with cells as (
    select sum(hash(county, township, village)) as cells
    from (select distinct county, township, village from households)
),

design as (
    select sum(edition) as design
    from year_editions
    where stage = 'staging' and getvariable('has_design')
)

select year, hash(county, township, previous_year, cells, design) as part
from waves, cells, design
