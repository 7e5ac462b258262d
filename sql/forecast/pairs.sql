-- One row per household and pair of consecutive waves, where its outcome is known in both.
with steps as (
    select hash(county, township) as place, year, next_year from waves
)

select
    earlier.household_id,
    earlier.year,
    earlier.place,
    earlier.is_case,
    coalesce(earlier.grade, -1) as grade,
    later.year as next_year,
    later.is_case as next_case,
    later.log_income as next_log_income,
    coalesce(later.grade, -1) as next_grade,
    -- Uniform on [0, 1), and fixed: a sample changes neither with row order nor with later waves.
    hash(earlier.household_id || '/' || earlier.year) / pow(2, 64) as draw
from observations as earlier
join steps using (place, year)
join observations as later
    on later.household_id = earlier.household_id and later.year = steps.next_year
where earlier.is_case is not null and later.is_case is not null
