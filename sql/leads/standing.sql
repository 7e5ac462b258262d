-- One row per household that has not left: where it stands now, and where it stood a wave before.
with present as (
    select household_id, year, county, township, village from latest_households where not has_left
),

recent as (
    select
        household_id,
        year,
        row_number() over (partition by household_id order by year desc) as waves_back,
        state,
        source,
        looks_unstable
    from states
    semi join present using (household_id)
    qualify waves_back <= 3
),

history as (
    select
        household_id,
        max(year) filter (waves_back = 2) as previous_year,
        count(state) >= 2 and bool_and(state <> 'stable') as never_stable
    from recent
    group by household_id
)

select
    present.*,
    history.previous_year,
    coalesce(history.never_stable, false) as never_stable,
    now.income,
    before.income as previous_income,
    now.poverty_line,
    now.monitoring_line,
    now.income / nullif(coalesce(now.monitoring_line, 1), 0) as income_over_line,
    state_now.state,
    state_now.looks_unstable,
    -- A change of source may be an artefact, and so may a change of indicators.
    if(state_now.source = state_before.source, state_before.state, null) as previous_state,
    score_now.score,
    score_now.grade,
    if(measured_waves.comparable, score_before.grade, null) as previous_grade
from present
join households as now using (household_id, year)
left join history using (household_id)
left join households as before
    on before.household_id = present.household_id and before.year = history.previous_year
left join recent as state_now
    on state_now.household_id = present.household_id and state_now.year = present.year
left join recent as state_before
    on state_before.household_id = present.household_id and state_before.waves_back = 2
left join scores as score_now
    on score_now.household_id = present.household_id and score_now.year = present.year
left join scores as score_before
    on score_before.household_id = present.household_id and score_before.year = history.previous_year
left join measured_waves
    on measured_waves.year = present.year
    and measured_waves.county is not distinct from present.county
    and measured_waves.township is not distinct from present.township
