-- One row per case that has no kept explanation. The model of its last year judges both of its
-- ends, so that a change of model is never put down to a feature.
select household_id, step, kind, start_year, end_year, input_hash,
    coalesce(state_adjustments.year, 0) as model_year
from cases
anti join influences using (household_id, step)
left join state_adjustments on state_adjustments.year = end_year
