-- One row per finding of the settings' checks in a year or township that has not changed.
select check_id, household_id, year, message, county, township, village
from findings
where list_contains(getvariable('declared'), check_id) and (
    year in (select year from settled_years)
    or household_id in (select household_id from standing_households)
)
