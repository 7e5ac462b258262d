-- One row per household, in its latest wave. `place` is its row in the panel.
select
    row_number() over (order by household_id) - 1 as place,
    household_id,
    year,
    latest.county,
    latest.township,
    latest.has_left,
    -- Against the line, so that townships whose latest waves differ can be compared.
    households.income / if(
        bool_and(coalesce(households.poverty_line, 0) > 0) over (), households.poverty_line, 1
    ) as income,
    mmd_groups.is_reference,
    coalesce(states.state = 'poor', false) as is_poor,
    states.source is distinct from 'recorded' as derived_state
from latest_households as latest
join households using (household_id, year)
left join mmd_groups using (household_id, year)
left join states using (household_id, year)
