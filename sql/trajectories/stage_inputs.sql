-- One row per wave that has a model of its own.
select hash(model_id) as part, year from state_adjustments
