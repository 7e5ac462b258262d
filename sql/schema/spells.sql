-- One row per household and run of consecutive waves in multidimensional poverty. A gap, a split or
-- a change of indicators cuts a run.
create or replace table spells (
    household_id varchar,
    start_year integer,  -- The run's first wave.
    end_year integer,  -- Its last wave.
    waves integer,  -- How many waves it spans.
    start_seen boolean,  -- Whether it was seen not poor just before; else the run may be longer.
    ending varchar  -- exit (seen not poor next), ongoing (no later wave yet), or unseen.
);
