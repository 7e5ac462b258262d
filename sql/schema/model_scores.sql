-- One row per model and metric, measured on households or waves that the model did not train on.
create or replace view model_scores (
    stage,  -- states, mmts or forecast.
    model,  -- The model, or the plain ranking that it is compared with.
    year,  -- The wave scored, or forecast from; NULL for a figure over several.
    metric,  -- What was measured.
    value,  -- The figure.
    note  -- What to bear in mind when reading it.
) as
-- Nested, because DuckDB 1.4 drops the third branch of a stored union.
from (
    select 'states' as stage, model, year, metric, value, note from state_scores
    union all
    select 'mmts', model, year, metric, value, null from mmd_scores
)
union all
select 'forecast', model, year, metric, value, null from forecast_scores;
