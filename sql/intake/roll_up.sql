-- Adds one row per touched household. Each fact is picked, never summed: from the household
-- sheet, else from the latest batch of its members, and there from what most of them say.
insert into store.household_facts by name
with in_force as (
    select * from touched_rows where _in_force and not _merged
),

versions as (
    select
        min(_place) as _place,
        ((_layout = 'household')::bigint << 60) + (_batch::bigint << 36)
            + (least(count(*), 255) << 28) + (content >> 36)::bigint as _preference
    from (
        select _place, household_id, _layout, _batch, hash(*columns(getvariable('facts'))) as content
        from in_force
    )
    group by household_id, _layout, _batch, content
)

select household_id, year, arg_max(columns(getvariable('facts')), _preference)
from store.sheet_rows
join versions on versions._place = sheet_rows.rowid
where year = getvariable('year')
group by household_id, year
