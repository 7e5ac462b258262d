-- One row per kind of case and number of types tried.
create or replace table typology_trials (
    kind varchar,  -- initial, stable, return or unstable.
    k integer,  -- The number of types.
    silhouette double,  -- Its silhouette; NULL for one type.
    cost double  -- The mean distance to the nearest medoid, which draws the elbow.
);
