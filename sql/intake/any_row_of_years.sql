-- One row if any of these years has stored rows.
select year from store.sheet_rows where year in (select unnest(getvariable('years'))) limit 1
