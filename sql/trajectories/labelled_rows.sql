-- One row per household and wave that the classifier may learn from.
select
    household_id,
    year,
    if(getvariable('label_source') = 'rule', coalesce(recorded_state, rule_state), recorded_state)
        as state,
    household_draws.* exclude (household_id)
from known_states
join household_draws using (household_id)
where state is not null
