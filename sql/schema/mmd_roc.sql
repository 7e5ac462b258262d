-- One row per reference space and point of its ROC curve, on held-out households.
create or replace table mmd_roc (
    space varchar,  -- The county whose reference space this is; NULL for the pooled one.
    false_positive_rate double,  -- The share of the reference group beyond some adverse distance.
    true_positive_rate double  -- The share of the abnormal group beyond the same distance.
);
