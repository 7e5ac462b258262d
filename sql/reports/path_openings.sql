-- One row per way in which paths begin: their first few steps.
select string_split(coalesce(typed_path, path), '-')[:$steps] as steps, count(*) as households
from pathways
group by all
