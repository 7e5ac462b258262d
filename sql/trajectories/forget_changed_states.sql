-- Drops the states whose inputs changed or are gone.
delete from states
where is_changed(year)
    and household_id not in (select household_id from standing_households)
    and not exists (
        from state_inputs
        where state_inputs.household_id = states.household_id
            and state_inputs.year = states.year
            and state_inputs.input_hash = states.input_hash
    )
