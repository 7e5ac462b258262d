-- One row per year, with a digest of all that its findings depend on.
with files as (
    select year, list(sheet_id order by sheet_id) as sheets
    from (select extract_id, unnest(years) as year from store.extracts)
    join store.sheets using (extract_id)
    where kind = 'extract'
    group by year
),

contents as (
    select year, sum(row_hash) as households from households group by year
)

select year, hash(sheets, households, getvariable('settings')) as edition
from contents
left join files using (year)
