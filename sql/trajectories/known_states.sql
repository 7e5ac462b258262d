-- One row per household and wave: its recorded state, and the state that the rule gives it.
with scored as (from scores where not getvariable('by_income')),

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
        end::enum ('poor', 'unstable', 'stable') as state
    from recorded_states
    left join scored using (household_id, year)
)

select
    household_id,
    year,
    row_hash,
    if(recorded::varchar in ('poor', 'unstable', 'stable'), recorded::varchar, null)
        ::enum ('poor', 'unstable', 'stable') as recorded_state,
    recorded::varchar not in ('', 'poor', 'unstable', 'stable') as is_unreadable,
    recorded_state is null and ruled.not_poor is true as not_poor,
    if(ruled.not_poor and state = 'poor', 'unstable', state)
        ::enum ('poor', 'unstable', 'stable') as rule_state
from ruled
