-- One row per stored row of a touched household in the year being settled.
select *, rowid as _place
from store.sheet_rows
where is_touched(sheet_rows.household_id, sheet_rows.year)
