-- One row per household and year in force before a batch that replaces townships.
select distinct household_id, year
from store.sheet_rows
where _in_force and _batch < (
    select max(batch) from store.extracts where replaces and batch = getvariable('batch')
)
