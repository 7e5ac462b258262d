-- Forgets what was decided about the touched households in the year being settled.
delete from store.sheet_rows
where _sheet = 0 and is_touched(sheet_rows.household_id, sheet_rows.year);

update store.sheet_rows set _in_force = true, _merged = false, _rolled_up = false
where (_merged or _rolled_up or not _in_force)
    and is_touched(sheet_rows.household_id, sheet_rows.year);

delete from store.conflicts where is_touched(conflicts.household_id, conflicts.year);

delete from store.household_facts
where is_touched(household_facts.household_id, household_facts.year);
