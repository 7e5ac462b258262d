-- One row per type that leaves a household not stable, and type of the stable process that came
-- next. A household counts once per type, from the first time that it had that type.
with starts as (
    select household_id, 'I' || initial_cluster as code, 0 as step
    from pathways
    where first_state <> 'stable'
    union all
    select household_id, upper(kind[1]) || cluster, min(step)
    from processes
    where kind <> 'stable'
    group by all
),

-- Stability is at most two steps on: only an unstable process can lie between.
routes as (
    select code, 'S' || cluster as stable_code, mixed_sources
    from starts
    left join processes
        on processes.household_id = starts.household_id
        and processes.kind = 'stable'
        and processes.step between starts.step + 1 and starts.step + 2
    where code is not null
)

select
    code,
    stable_code,
    count(*) filter (mixed_sources is not true) as households,
    count(*) filter (mixed_sources) as across_sources,
    households / nullif(sum(households) over (partition by code), 0) as share
from routes
group by code, stable_code
order by code, households desc, stable_code
