-- One row per household and year whose member rows give different values for a household fact.
with uneven as (
    select household_id, year
    from (
        select household_id, year, hash(*columns(getvariable('facts'))) as content from person_rows
    )
    group by household_id, year
    having min(content) <> max(content)
),

compared as (
    select
        household_id, year,
        min(columns(getvariable('facts'))) <> max(columns(getvariable('facts'))) as '\0'
    from person_rows
    semi join uneven using (household_id, year)
    group by household_id, year
)

select household_id, year, 'members_disagree' as kind, list(_field order by _field) as fields
from (
    unpivot compared on columns(* exclude (household_id, year)) into name _field value _differs
)
where _differs
group by household_id, year
order by household_id, year
