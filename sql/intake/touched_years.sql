-- One row per year that the given sheets bear on. A year is settled whole where they replace
-- townships, and where they hold so much of it that picking households would save nothing.
with counts as (
    select year, _sheet as sheet_id, count(*) as rows from store.sheet_rows group by all
)

select year, bool_or(own and replaces) or 2 * sum(rows) filter (own) > sum(rows) as whole
from (select *, list_contains(getvariable('sheets'), sheet_id) as own from counts)
join store.sheets using (sheet_id)
join store.extracts using (extract_id)
group by year
having bool_or(own)
