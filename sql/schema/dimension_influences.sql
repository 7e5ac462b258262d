-- One row per initial state or process, and dimension: the pathways paper's beta.
create or replace view dimension_influences (
    household_id,
    step,  -- 0 for the initial state; otherwise the step in processes.
    kind,  -- initial, stable, return or unstable.
    dimension,
    beta  -- The sum of the absolute alphas of the dimension's features.
) as
select household_id, step, kind, dimension, sum(abs(alpha))
from indicator_influences
join features using (feature)
group by household_id, step, kind, dimension;
