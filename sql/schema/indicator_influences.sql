-- One row per initial state or process, and feature: the pathways paper's alpha.
create or replace view indicator_influences (
    household_id,
    step,  -- 0 for the initial state; otherwise the step in processes.
    kind,  -- initial, stable, return or unstable.
    feature,
    alpha  -- The feature's signed share of the SHAP values: above 0 is towards poverty for an initial state, and towards stability for a process.
) as
select household_id, step, kind, unnest(state_classifier.features), unnest(alphas) / 10000
from influences, state_classifier;
