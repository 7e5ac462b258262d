-- One row per state and feature: its SHAP values, in log-odds, on a sample of 2,000 rows. They are
-- given apart for rows where the feature is low and high, against its median.
create or replace table state_importance (
    state varchar,  -- The state whose margin is explained.
    feature varchar,
    rank integer,  -- 1 is the most influential.
    mean_abs_shap double,  -- The mean absolute SHAP value.
    low_p05 double,  -- The 5th percentile where the feature is low.
    low_median double,  -- The median where it is low.
    low_p95 double,  -- The 95th percentile where it is low.
    high_p05 double,  -- The 5th percentile where it is high.
    high_median double,  -- The median where it is high.
    high_p95 double  -- The 95th percentile where it is high.
);
