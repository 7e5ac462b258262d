-- One row per file in force that the settings would now read differently.
with current as (
    select unnest($kinds) as kind, unnest($list_names) as list_name, unnest($readings) as reading
)

select extract_id, batch, origin, sha256
from store.extracts
where extract_id in (
    select extract_id
    from store.sheets
    join current using (kind, list_name)
    where sheets.reading <> current.reading
)
order by extract_id
