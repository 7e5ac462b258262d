-- One row per year that the checks have run on. A year is checked again when its edition changes.
create or replace table checked_years (
    year integer,
    edition ubigint  -- A digest of the year's files and households, and of the settings.
);
