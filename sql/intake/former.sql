-- One row per household and year in force before a batch that replaces townships.
select distinct household_id, year
from store.sheet_rows
where getvariable('replacing') and _in_force and _batch < getvariable('batch')
