-- One row per household, layout and batch whose rows contradict each other, or give the
-- number of a household that an earlier batch put in another county.
with repeated as (
    select _sheet, _row, member as _member
    from unreplaced
    window alike as (partition by household_id, _layout, _batch, member)
    qualify min(content) over alike <> max(content) over alike
),

compared as (
    select
        household_id, _layout, _batch,
        min(columns(getvariable('fields'))) <> max(columns(getvariable('fields')))
    from touched_rows
    join repeated using (_sheet, _row)
    group by household_id, _layout, _batch, _member
),

different_values as (
    select household_id, _layout, _batch, list(distinct _field order by _field) as fields
    from compared
    unpivot (_differs for _field in (columns(getvariable('fields'))))
    where _differs
    group by all
),

counties as (
    select household_id, _batch, min(county) as county, min(county) <> max(county) as two
    from unreplaced
    where county is not null
    group by household_id, _batch
),

two_counties as (
    select household_id, _batch
    from counties
    qualify two or county <> first_value(if(two, null, county) ignore nulls) over (
        partition by household_id order by _batch
    )
)

select
    household_id, _layout, _batch,
    if(two_counties._batch is null, 'different_values', 'two_counties') as cause,
    if(two_counties._batch is null, different_values.fields, ['county']) as fields
from (select distinct household_id, _layout, _batch from unreplaced)
left join different_values using (household_id, _layout, _batch)
left join two_counties using (household_id, _batch)
where different_values.fields is not null or two_counties._batch is not null
