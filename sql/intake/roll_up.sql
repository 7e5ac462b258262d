-- Adds one row per touched household with members. Each fact is picked, never summed: from the
-- household sheet, else from the latest batch of members, and there from what most of them say.
-- Members' rows that were corrected after the sheet come before it.
insert into store.household_facts by name
select household_id, year, columns(getvariable('facts'))
from store.sheet_rows
where year = getvariable('year') and rowid in (select _place from versions where alone);

insert into store.household_facts by name
select household_id, year, arg_max(columns(getvariable('facts')), _preference)
from store.sheet_rows
join (select _place, _preference from versions where not alone) on _place = sheet_rows.rowid
where year = getvariable('year')
group by household_id, year;

update store.sheet_rows set _rolled_up = true
where year = getvariable('year') and rowid in (select _place from versions where of_sheet);
