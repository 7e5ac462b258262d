-- One row per stage that keeps its unchanged results, and township. The stage can pass over the
-- households of a township whose edition is what it was.
create or replace table township_editions (
    stage varchar,  -- The stage's name.
    county varchar,
    township varchar,
    edition ubigint  -- A digest of the township's inputs to that stage, and of the settings.
);
