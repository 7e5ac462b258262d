-- One row per due household that has not left: where it stands now, and where it stood a wave before.
with present as (
    select household_id, year, county, township, village from due_households where not has_left
),

last_waves as (
    select household_id, max(year, 3) as years
    from states
    semi join present using (household_id)
    group by household_id
),

recent as (
    select household_id, year, waves_back, state, source, looks_unstable
    from (
        select household_id, unnest(years) as year, generate_subscripts(years, 1) as waves_back
        from last_waves
    )
    join states using (household_id, year)
),

history as (
    select
        household_id,
        max(year) filter (waves_back = 2) as previous_year,
        count(state) >= 2 and bool_and(state <> 'stable') as never_stable
    from recent
    group by household_id
),

compared_waves as (
    select household_id, year from present
    union all
    select household_id, previous_year from history
),

incomes as (
    select household_id, year, income, poverty_line, monitoring_line
    from households
    semi join compared_waves using (household_id, year)
),

scored as (from scores semi join compared_waves using (household_id, year))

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
join incomes as now using (household_id, year)
left join history using (household_id)
left join incomes as before
    on before.household_id = present.household_id and before.year = history.previous_year
left join recent as state_now
    on state_now.household_id = present.household_id and state_now.year = present.year
left join recent as state_before
    on state_before.household_id = present.household_id and state_before.waves_back = 2
left join scored as score_now
    on score_now.household_id = present.household_id and score_now.year = present.year
left join scored as score_before
    on score_before.household_id = present.household_id and score_before.year = history.previous_year
left join measured_waves
    on measured_waves.year = present.year
    and measured_waves.county is not distinct from present.county
    and measured_waves.township is not distinct from present.township
order by present.household_id
