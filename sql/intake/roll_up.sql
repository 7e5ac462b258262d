-- Adds one row per touched household with members. Each fact is picked, never summed: from the
-- household sheet, else from the latest batch of members, and there from what most of them say.
-- A fact that members' rows corrected after the sheet comes before it.
insert into store.household_facts by name
select household_id, year, columns(getvariable('facts'))
from store.sheet_rows
where year = getvariable('year') and rowid in (select _place from versions where alone);

insert into store.household_facts by name
with candidates as (
    select household_id, _preference, columns(getvariable('facts'))
    from store.sheet_rows
    join (select _place, _preference from versions where not alone) on _place = sheet_rows.rowid
    where year = getvariable('year')
    union all by name
    select *, 1::bigint << 61 as _preference from corrected_facts
)

select household_id, getvariable('year') as year, arg_max(columns(getvariable('facts')), _preference)
from candidates
group by household_id;

update store.sheet_rows set _rolled_up = true
where year = getvariable('year') and rowid in (select _place from versions where of_sheet);
