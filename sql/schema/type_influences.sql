-- One row per type and feature: the coefficients of the type's medoid.
create or replace table type_influences (
    code varchar,  -- The type.
    feature varchar,
    dimension varchar,
    alpha double,  -- The feature's signed share of the SHAP values.
    beta double,  -- The sum of the absolute alphas in the feature's dimension.
    is_leading boolean  -- Among the largest features that together reach 0.9.
);
