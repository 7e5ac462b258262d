-- One row per initial, unstable or return type, and type of the stable process that came next.
-- Each household counts once per type. Those stable from the start are left out.
create or replace table type_routes (
    code varchar,  -- The type that the households had.
    stable_code varchar,  -- How they next became stable; NULL if they have not.
    households integer,  -- Households, without those in across_sources.
    across_sources integer,  -- Households that became stable as the state's source changed.
    share double  -- households, as a share of the type's.
);
