-- One row per household with members in a touched year: how many it had before this batch.
select household_id, year, count(*) as members
from store.sheet_rows
where _in_force and not _merged and _layout = 'person' and _batch < getvariable('batch')
    and year in (select year from touched_years)
group by all
