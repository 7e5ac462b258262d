-- One row: how many offered numbers stand that year for a household in another area and with
-- another value. A township that is only renamed keeps its values.
with offered as (
    select household_id, year, [*columns(getvariable('areas'))] as home,
        columns(getvariable('fact_column')) as fact
    from offered_homes
),

known as (
    select household_id, year, [*columns(getvariable('areas'))] as home,
        columns(getvariable('fact_column')) as fact
    from store.sheet_rows
    where _in_force and _layout = getvariable('layout') and year in (select unnest(getvariable('years')))
)

select count(distinct (household_id, year)) as strangers
from offered
join known using (household_id, year)
where offered.fact <> known.fact
    and list_bool_or([pair[1] <> pair[2] for pair in list_zip(offered.home, known.home)])
