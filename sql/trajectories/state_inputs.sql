-- One row per household and changed wave: all that its state depends on, and a hash of that.
select
    *,
    hash(
        row_hash, recorded_state::varchar, rule_state::varchar, not_poor,
        concat_ws(' ', getvariable('model_id'), getvariable('model_fills'), getvariable('looks_unstable_below'))
    ) as input_hash
from known_states
where year >= getvariable('since')
