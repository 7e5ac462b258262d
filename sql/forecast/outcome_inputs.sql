-- One row per household and year: what `forecast.outcome` may name.
-- A state that a model filled in is unknown here, so the forecaster never learns from a guess.
with scored as (
    select household_id, year, score, deprived_count, poor, grade from scores
),

observed_states as (
    select household_id, year, state from states where source <> 'model'
)

-- These come first so that they keep their names if a field has the same one.
select observed_states.state, scored.* exclude (household_id, year), households.*
from households
left join scored using (household_id, year)
left join observed_states using (household_id, year)
