-- One row per kind of case: how well its types fit.
create or replace table typologies (
    kind varchar,  -- initial, stable, return or unstable.
    types integer,  -- How many types are in use, apart from one for cases whose alphas are all 0.
    silhouette double,  -- From -1 to 1; below 0.25 the types overlap much. NULL with one type.
    stability double  -- The mean adjusted Rand index between these types and bootstrap refits.
);
