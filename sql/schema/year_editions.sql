-- One row per stage that works year by year, and year. The stage keeps its results for the years
-- before the first whose edition changed.
create or replace table year_editions (
    stage varchar,  -- The stage's name.
    year integer,
    edition ubigint  -- A digest of the year's inputs to that stage, and of the settings.
);
