-- One row per touched household with a household sheet and several lists of members: the facts
-- that a list changed after the sheet last gave them. A first list corrects nothing.
with stored as (from touched_rows where _sheet > 0),

relisted as (
    select household_id
    from (from stored semi join (from versions where of_sheet) using (household_id))
    where _layout = 'person'
    group by household_id
    having min(_batch) < max(_batch)
),

stated as (
    select
        household_id, _batch, _layout = 'household' as _of_sheet,
        if(
            min(columns(getvariable('facts'))) = max(columns(getvariable('facts'))),
            min(columns(getvariable('facts'))),
            null
        )
    from stored
    semi join relisted using (household_id)
    anti join store.conflicts as held
        on (held.household_id, held.year, held.sheet_id) = (stored.household_id, stored.year, _sheet)
    group by household_id, _batch, _of_sheet
),

asserted as (
    select
        household_id, _of_sheet, 2 * _batch + _of_sheet::int as _order,
        if(
            _of_sheet
                or columns(getvariable('facts'))
                    <> lag(columns(getvariable('facts')) ignore nulls) over earlier,
            columns(getvariable('facts')),
            null
        )
    from stated
    window earlier as (partition by household_id, _of_sheet order by _batch)
)

select
    household_id,
    if(
        arg_max(_of_sheet, if(columns(getvariable('facts')) is null, null, _order)),
        null,
        arg_max(columns(getvariable('facts')), _order)
    )
from asserted
group by household_id
