-- One row per household, year and kind of fault.
with line_numbered as (
    -- Some surveys number each household's members from 1, which identifies nobody.
    select distinct year from repeated_keys where by_person_id and copies > 5
),

doubled as (
    select
        household_id, year,
        min(household_id) over same_person as first_household,
        max(household_id) over same_person as last_household
    from repeated_keys
    where not (by_person_id and year in (from line_numbered))
    window same_person as (partition by year, person_key)
)

select
    household_id, year, 'person_twice' as kind,
    min(coalesce(nullif(first_household, household_id), nullif(last_household, household_id)))
        as other_household_id
from doubled
group by all

union all by name

select distinct household_id, year, 'bad_id_number' as kind
from person_keys
where damaged

order by all
