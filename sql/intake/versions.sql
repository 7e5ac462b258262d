-- One row per touched household with members, and distinct set of facts that its rows give.
with members as (
    select * from touched_rows where _in_force and not _merged and _layout = 'person'
),

sheets as (
    select * from touched_rows where _in_force and not _merged and _layout = 'household'
),

facts as (
    select _place, household_id, _layout, _batch, hash(*columns(getvariable('facts'))) as content
    from members
    union all
    select _place, household_id, _layout, _batch, 0
    from sheets
    semi join members using (household_id)
)

select
    household_id,
    min(_place) as _place,
    _layout = 'household' as of_sheet,
    count(*) over (partition by household_id) = 1 as alone,
    -- Layout, batch, rows that agree, then content, so that no tie is left to the rows' order.
    (of_sheet::bigint << 60) + (_batch::bigint << 36)
        + (least(count(*), 255) << 28) + (content >> 36)::bigint as _preference
from facts
group by household_id, _layout, _batch, content
