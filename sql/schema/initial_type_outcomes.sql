-- One row per initial type and path.
create or replace view initial_type_outcomes (
    code,  -- The initial type.
    path,  -- Such as I-U-S.
    households,  -- Households of the type on the path.
    share,  -- Their share of the type.
    stable_at_last  -- Those of them whose last known state is stable.
) as
select
    'I' || initial_cluster,
    path,
    count(*),
    count(*) / sum(count(*)) over (partition by initial_cluster),
    count(*) filter (last_state = 'stable')
from pathways
where initial_cluster is not null
group by initial_cluster, path;
