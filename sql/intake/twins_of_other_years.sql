-- One row per extract whose very bytes were already taken for another year.
select
    file.origin as name,
    file.extract_id,
    twin.origin as twin_name,
    twin.extract_id as twin_id
from store.extracts as file
join store.extracts as twin using (sha256, kind)
where file.withdrawn_at is null and kind = 'extract'
    and twin.extract_id < file.extract_id and twin.withdrawn_at is null and twin.years <> file.years
qualify twin_id = max(twin.extract_id) over (partition by file.extract_id)
order by file.extract_id
