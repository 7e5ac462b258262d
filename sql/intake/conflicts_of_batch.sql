-- One row per sheet of the batch and household that it could not put in force.
select extract_id, household_id, year, cause, conflicts.fields, row_numbers
from store.conflicts
join store.sheets using (sheet_id)
join store.extracts using (extract_id)
where batch = $batch
order by extract_id, year, household_id, sheet_id
