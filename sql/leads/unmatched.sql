-- One row per row of the list that matches no current household, as the department wrote it.
select list_rows.*
from list_rows
semi join (from list_matches where household_id is null) using (extract_id, row_number)
order by taken_at, file_name, row_number
