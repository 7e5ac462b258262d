-- One row per household with a closed lead: the standing against which a worsening is judged.
-- What it has recovered from since the visit is no longer part of that, so a relapse is news.
with last_closed as (
    from closed_leads
    qualify row_number() over (
        partition by household_id order by episode desc, year desc, lead_id
    ) = 1
),

best_states as (
    select household_id, min(state_order(states.state)) as best_state
    from last_closed
    join states using (household_id)
    where states.year > last_closed.year
    group by household_id
),

recoveries as (
    select household_id, list(indicator) as recovered
    from last_closed
    join deprivations using (household_id)
    where deprivations.year > last_closed.year and not deprivations.deprived
    group by household_id
)

select
    household_id,
    episode,
    income,
    -- Being taken into monitoring, as the visit proposed, is no news.
    least(greatest(state_order(state), if(result = 'proposed', 2, 1)), best_state) as known_state,
    [name for name in deprived if name not in coalesce(recovered, [])] as known_deprivations
from last_closed
left join best_states using (household_id)
left join recoveries using (household_id)
