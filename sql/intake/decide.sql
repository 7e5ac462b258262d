-- Records which of the contested rows are in force, and which are held back.
update store.sheet_rows set _in_force = verdicts.in_force, _merged = verdicts.in_force
from (
    select _sheet, _row, chosen.merges is not null as in_force
    from offered
    left join chosen using (_sheet, _row)
    where chosen.merges is distinct from false
) as verdicts
where sheet_rows.year = getvariable('year')
    and sheet_rows._sheet = verdicts._sheet and sheet_rows._row = verdicts._row;

insert into store.conflicts by name
with last_sound as (
    select household_id, _layout, max(_batch) as batch
    from unreplaced
    semi join chosen using (_sheet, _row)
    group by all
)

select
    household_id,
    getvariable('year') as year,
    _sheet as sheet_id,
    cause,
    fields,
    list(_row order by _row) as row_numbers,
    coalesce(last_sound.batch > _batch, false) as corrected
from unreplaced
join clashes using (household_id, _layout, _batch)
left join last_sound using (household_id, _layout)
group by all;
