-- One row per area name, stored or offered, that another equals but for its letter case.
with names as (
    select distinct columns(getvariable('area')) as name from store.sheet_rows
    union
    select unnest(getvariable('names'))
)

select name
from names
qualify count(name) over (partition by lower(name)) > 1
