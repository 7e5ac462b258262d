-- One row per household and year that the given sheets hold, in years not settled whole.
select distinct household_id, year
from store.sheet_rows
where list_contains(getvariable('sheets'), _sheet)
    and year in (select year from touched_years where not whole)
