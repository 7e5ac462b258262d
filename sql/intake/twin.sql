-- The file, if any, whose bytes are these and are in force for these years. One that later
-- files have wholly superseded is not; nor is a replacement, once any extract has followed it.
with extracts as (
    select * from store.extracts where withdrawn_at is null and refusal is null
),

standing as (
    select distinct extract_id
    from store.sheet_rows
    join store.sheets on sheets.sheet_id = _sheet
    where _in_force
)

select extract_id
from extracts
where sha256 = $sha256 and years = $years::integer[]
    and (replaces or not $replaces)
    and (
        kind <> 'extract'
        or batch >= (select max(batch) from extracts where kind = 'extract' and batch < $batch)
        or batch = $batch
        or (not $replaces and extract_id in (from standing))
    )
order by extract_id desc
