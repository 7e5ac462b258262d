-- One row per type of initial state or process. A type keeps its code and name through refits,
-- and a retired code is never given to another.
create or replace table pathway_types (
    code varchar,  -- Its kind's letter and its number, such as I4.
    kind varchar,  -- initial, stable, return or unstable.
    cluster integer,  -- Its number within the kind.
    name varchar,  -- What marks it, in plain words.
    cases integer,  -- Its initial states or processes.
    share double  -- Their share of the kind.
);
