-- One row per touched household whose members' rows changed its facts after its household sheet
-- came. That is a correction, unlike a first list of people or the same list again.
with sheets as (
    select household_id, max(_batch) as sheet_batch
    from touched_rows
    where _in_force and _layout = 'household'
    group by household_id
),

members as (from touched_rows where _layout = 'person'),

later as (
    select distinct household_id, sheet_batch
    from members
    join sheets using (household_id)
    where _batch > sheet_batch
),

contents as (
    select
        household_id, sheet_batch, hash(*columns(getvariable('facts'))) as content,
        min(_batch) as since,
        bool_or(_in_force and not _merged) as stands
    from members
    join later using (household_id)
    group by household_id, sheet_batch, content
)

select household_id
from contents
qualify stands and since > greatest(sheet_batch, min(since) over (partition by household_id))
