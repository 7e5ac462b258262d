-- One row per batch and township that it replaces in the year being settled.
select distinct _batch as batch, county, township
from store.sheet_rows
where year = getvariable('year') and _sheet in (
    select sheet_id from store.sheets join store.extracts using (extract_id) where replaces
)
