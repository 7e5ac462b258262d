-- One row per stored row of a touched household in the year being settled.
select *, rowid as _place
from store.sheet_rows
where year = getvariable('year')
    and household_id in (select household_id from touched where year = getvariable('year'))
