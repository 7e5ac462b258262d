-- One row per changed household's initial state (step 0) and per process.
-- Its observed years are cut into runs, stable or not. Entering a stable run is a stable process
-- and leaving one a return; a not-stable run of two years or more with an unstable one is an
-- unstable process.
with histories as (
    select
        household_id,
        list_sort(list({
            'year': year,
            'state': state::enum ('poor', 'unstable', 'stable'),
            'source': source::enum ('recorded', 'model', 'rule'),
            'input_hash': input_hash
        })) as seen
    from states
    semi join changed_households using (household_id)
    where state is not null
    group by household_id
),

cut as (
    select household_id, seen, [
        i for i in range(1, len(seen) + 1)
        if i = 1 or (seen[i].state = 'stable') <> (seen[i - 1].state = 'stable')
    ] as starts
    from histories
),

runs as (
    select
        household_id,
        seen,
        unnest(starts) as first,
        unnest(list_append(starts[2:], len(seen) + 1)) - 1 as last
    from cut
),

spans as (
    select
        household_id,
        case when first = 1 then 'initial' when seen[first].state = 'stable' then 'stable' else 'return' end
            as kind,
        seen[greatest(first - 1, 1):first] as span
    from runs
    union all
    select household_id, 'unstable', seen[first:last] as span
    from runs
    where last > first and list_contains([one.state for one in span], 'unstable')
)

select
    household_id,
    row_number() over (partition by household_id order by span[1].year, span[-1].year) - 1 as step,
    kind,
    span[1].year as start_year,
    span[-1].year as end_year,
    span[1].state as start_state,
    span[-1].state as end_state,
    list_unique([one.source for one in span]) > 1 as mixed_sources,
    hash(kind, span[1].input_hash, span[-1].input_hash) as input_hash
from spans
