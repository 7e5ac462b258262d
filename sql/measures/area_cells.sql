-- One row per cell and level.
with cells as (
    select
        *,
        dense_rank() over (order by stratum) as stratum_id,
        if(cluster is null, 0, dense_rank() over (order by stratum, cluster)) as cluster_id
    from sample_cells
),

placed as (
    select
        cells.* replace (
            if(level <> 'all', county, null) as county,
            if(level in ('township', 'village'), township, null) as township,
            if(level = 'village', village, null) as village
        ),
        level
    from cells, (select distinct level from areas)
)

select area_id, cell_id, stratum_id, cluster_id
from placed
join areas
    on (areas.level, areas.county, areas.township, areas.village)
        is not distinct from (placed.level, placed.county, placed.township, placed.village)
order by area_id, cell_id
