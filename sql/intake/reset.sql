-- Forgets what was decided about the touched households in the year being settled.
delete from store.sheet_rows
using touched
where _sheet = 0 and sheet_rows.year = getvariable('year')
    and touched.year = sheet_rows.year and touched.household_id = sheet_rows.household_id;

update store.sheet_rows set _in_force = true, _merged = false
from touched
where (_merged or not _in_force) and sheet_rows.year = getvariable('year')
    and touched.year = sheet_rows.year and touched.household_id = sheet_rows.household_id;

delete from store.conflicts
using touched
where conflicts.year = getvariable('year')
    and touched.year = conflicts.year and touched.household_id = conflicts.household_id;

delete from store.household_facts
using touched
where household_facts.year = getvariable('year')
    and touched.year = household_facts.year
    and touched.household_id = household_facts.household_id;
