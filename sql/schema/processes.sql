-- One row per process: becoming stable, leaving stability (a return), or a run of two or more
-- not-stable years with an unstable one. Years in which the state is unknown are passed over.
create or replace table processes (
    household_id varchar,
    step integer,  -- Its place on the household's path, from 1.
    kind varchar,  -- stable, return or unstable.
    start_year integer,  -- The year before the change; for an unstable process, its first year.
    end_year integer,  -- The year after the change; for an unstable process, its last year.
    cluster integer,  -- Its type's number within the kind; NULL without a classifier.
    start_state varchar,  -- The state in start_year.
    end_state varchar,  -- The state in end_year.
    mixed_sources boolean  -- Its states come from different sources, so it may be an artefact.
);
