-- One row per offered row that counts, with the row in force that it is part of.
with sound as (
    select * from unreplaced anti join clashes using (household_id, _layout, _batch)
),

batches as (
    select
        household_id, _layout, _batch,
        count(distinct member) as members,
        count(person) as named,
        coalesce(
            max(size),
            arg_max(max(size), (_batch, _layout)) over (partition by household_id order by _batch)
        ) as stated
    from sound
    group by household_id, _layout, _batch
),

-- A batch with fewer people than the household's stated size corrects just those people.
last_whole as (
    select household_id, _layout, max(_batch) as batch
    from batches
    where _layout = 'household' or named = 0 or members >= coalesce(stated, 0)
    group by all
),

current_members as (
    select
        household_id, _layout, member,
        max(_batch) as batch,
        arg_max(_sheet, (_batch, _sheet)) as sheet_id
    from sound
    left join last_whole using (household_id, _layout)
    where _batch >= coalesce(last_whole.batch, 0)
    group by all
),

-- A file says nothing about a column that it lacks, so an earlier row still gives that.
wider_sheets as (
    select earlier.sheet_id as _sheet, later.sheet_id
    from store.sheets as earlier, store.sheets as later
    where earlier.sheet_id in (select _sheet from sound)
        and later.sheet_id in (select sheet_id from current_members)
        and not list_has_all(later.fields, earlier.fields)
)

select
    _sheet, _row, member,
    count(*) over (partition by household_id, _layout, member) > 1 as merges
from sound
join current_members using (household_id, _layout, member)
where _batch = current_members.batch
    or (_sheet, current_members.sheet_id) in (select _sheet, sheet_id from wider_sheets)
