-- One row per year of the batch and wanted field that no file of that year has a column for.
with columns_by_year as (
    select year, max(batch) as batch, flatten(list(fields)) as fields
    from (select unnest(years) as year, batch, extract_id from store.extracts)
    join store.sheets using (extract_id)
    where sheets.kind = 'extract'
    group by year
)

select field, list(year order by year) as years
from columns_by_year, (select unnest($wanted::varchar[]) as field)
where batch = $batch and not list_contains(fields, field)
group by field
order by field
