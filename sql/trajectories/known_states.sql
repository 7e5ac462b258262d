-- One row per due household and changed wave: its recorded state, and the state that the rule gives it.
with scored as (from scores where not getvariable('by_income') and is_changed(year)),

folds as materialized (
    select household_id, household_draw(household_id) % getvariable('folds')::ubigint as fold
    from due_households
),

ruled as (
    select
        recorded_states.*,
        case
            when not getvariable('by_income') then case
                when scored.poor then 'poor'
                -- A score of exactly half of k may be a rounding error below it.
                when scored.score >= getvariable('k') / 2 - 1e-12 then 'unstable'
                when scored.score is not null then 'stable'
            end
            when income < poverty_line then 'poor'
            when income >= poverty_line and income < monitoring_line then 'unstable'
            when income >= poverty_line and income >= monitoring_line then 'stable'
        end as state
    from recorded_states
    left join scored using (household_id, year)
)

select
    household_id,
    year,
    if(recorded::varchar in ('poor', 'unstable', 'stable'), recorded::varchar, null)
        as recorded_state,
    (recorded::varchar not in ('', 'poor', 'unstable', 'stable')) is true as is_unreadable,
    recorded_state is null and ruled.not_poor is true as not_poor,
    if(ruled.not_poor and state = 'poor', 'unstable', state) as rule_state,
    fold
from ruled
join folds using (household_id)
