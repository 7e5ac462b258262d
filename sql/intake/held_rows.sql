-- One row per household and year whose rows are held back, and not yet corrected.
select
    household_id,
    year,
    max(cause) as cause,
    list_sort(list_distinct(flatten(list(fields)))) as fields
from store.conflicts
where not corrected
group by household_id, year
