-- One row per area, year and length so far of the spells that its poor households are in.
create or replace table spell_lengths (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    waves integer,  -- The consecutive waves for which they have been seen poor, this one included.
    households integer,  -- The poor households with a spell of that length.
    share double,  -- Their weighted share of the area's poor.
    followed integer,  -- Those of them whose poverty in the next wave is known.
    exited integer,  -- Those of them not poor then.
    exit_rate double  -- The weighted share of the followed that exited.
);
