-- One row per touched household whose rows cannot simply all stand. Most are not here.
with layouts as (
    select
        household_id,
        min(_sheet) <> max(_sheet)
            or count(*) > count(distinct hash(*columns(getvariable('naming_fields')))) as repeats,
        min(county) as first_county,
        max(county) as last_county,
        min(_batch) as first_batch
    from touched_rows
    group by household_id, _layout
)

select household_id
from layouts
group by household_id
having bool_or(repeats)
    or min(first_county) <> max(last_county)
    or min(first_batch) < (select max(batch) from replaced_townships)
