-- One row per sheet with a row that merges, and the fields that it has a column for.
select sheet_id, fields from store.sheets where sheet_id in (select _sheet from chosen where merges)
