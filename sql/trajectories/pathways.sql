-- One row per changed household with a known state.
with paths as (
    select
        household_id,
        list_sort(list({'step': step, 'letter': letter, 'cluster': cluster})) as steps,
        min(start_state) filter (step = 0) as first_state,
        bool_or(mixed_sources) as mixed_sources
    from typed_cases
    group by household_id
),

last_seen as (
    select household_id, arg_max(state, year) as last_state
    from states
    semi join changed_households using (household_id)
    where state is not null
    group by household_id
)

select
    household_id,
    steps[1].cluster as initial_cluster,
    array_to_string([one.letter for one in steps], '-') as path,
    if(
        initial_cluster is null,
        null,
        array_to_string([concat(one.letter, one.cluster) for one in steps], '-')
    ) as typed_path,
    first_state,
    last_state,
    mixed_sources,
    input_hash
from paths
join last_seen using (household_id)
join changed_households using (household_id)
order by household_id
