-- One row per due household and changed wave: all that its state depends on, and a hash of that.
select
    known_states.*,
    hash(
        row_hash, recorded_state, rule_state, not_poor, state_adjustments.model_id,
        concat_ws(' ', getvariable('model_id'), getvariable('model_fills'), getvariable('looks_unstable_below'))
    ) as input_hash
from known_states
semi join due_households using (household_id)
join model_inputs using (household_id, year)
left join state_adjustments using (year)
where is_changed(year)
