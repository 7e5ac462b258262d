-- One row per file in force that goes by this number, name or path.
select extract_id, origin, taken_at
from store.extracts
where $name in (extract_id::varchar, file_name, origin) and withdrawn_at is null and refusal is null
order by extract_id
