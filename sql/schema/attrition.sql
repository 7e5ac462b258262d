-- One row per area and wave after the first: what became of the households of the wave before.
-- All are unweighted counts. Stayed, gone, renumbered, held and not_covered add up to `previous`.
create or replace table attrition (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    previous integer,  -- The households in the wave before.
    stayed integer,  -- Those of them in this wave too.
    gone integer,  -- Those that this wave lacks, though it covers their village.
    renumbered integer,  -- Those that are here under another number.
    held integer,  -- Those whose rows in this wave contradict each other, and are held back.
    not_covered integer,  -- Those whose village this wave does not cover.
    joined integer,  -- The households in this wave that the one before lacked.
    gone_poor integer,  -- Those gone that were poor when last seen.
    attrition_rate double  -- The gone as a share of the previous households in covered villages.
);
