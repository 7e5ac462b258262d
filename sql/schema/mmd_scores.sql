-- One row per reference space and score, from a fit on half of the households, tested on the rest.
create or replace table mmd_scores (
    model varchar,  -- mmts for the pooled space, else mmts/ and the county.
    year integer,
    space varchar,  -- The county whose reference space this is; NULL for the pooled one.
    metric varchar,  -- accuracy, sensitivity, specificity, g_means, auc, or richest_share (of the flagged, in the richest fifth).
    value double  -- The score. The abnormal group are the positives.
);
