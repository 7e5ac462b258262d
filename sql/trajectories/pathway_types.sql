-- One row per type in use.
with sizes as (select kind, cluster, count(*) as cases from influences group by all)

select
    upper(kind[1]) || cluster as code,
    kind,
    cluster,
    name,
    coalesce(sizes.cases, 0) as cases,
    coalesce(sizes.cases, 0) / sum(sizes.cases) over (partition by kind) as share
from medoids
left join sizes using (kind, cluster)
order by kind, cluster
