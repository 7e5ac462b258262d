-- One row per finding of the settings' checks in a year that has not changed.
select check_id, household_id, year, message, county, township, village
from findings
semi join settled_years using (year)
where list_contains(getvariable('declared'), check_id)
