-- One row per year and stratum. A household with a blank answer is still part of the sample.
with cells as (
    select cell_id, year, count(*) as households
    from new_patterns
    where weight is not null
    group by all
)

select
    year, stratum_id,
    sum(if(cluster_id = 0, households, 0)) + count(distinct nullif(cluster_id, 0)) as units
from cells
join area_cells using (cell_id)
where area_id = 0
group by all
order by all
