-- One row per labelled wave of a random sample of households, for comparing classifiers.
with labelled as (
    select household_id, year, state
    from states
    where list_contains(getvariable('states'), state)
        and source in ('recorded', getvariable('label_source'))
),

sampled as (
    select
        household_id,
        row_number() over (order by md5(household_id), household_id) - 1 as household
    from (select distinct household_id from labelled)
    qualify household < getvariable('households')
)

select *, row_number() over (order by household, year) - 1 as position
from labelled
join sampled using (household_id)
