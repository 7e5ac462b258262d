-- One row per household and wave that the classifier may learn from.
select
    household_id,
    year,
    if(getvariable('label_source') = 'rule', coalesce(recorded_state, rule_state), recorded_state)
        as state,
    fold
from known_states
where state is not null
