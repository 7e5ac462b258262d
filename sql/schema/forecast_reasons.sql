-- Up to three rows per high-band household: what raised its risk most. These are not causes.
create or replace table forecast_reasons (
    household_id varchar,
    year integer,  -- The wave that the forecast is made from.
    position integer,  -- 1 is the strongest reason.
    feature varchar,  -- A feature's name, or income, deprivation_score or earlier_cases.
    value double,  -- Its value in that wave, in its own units; a flag is 0 or 1.
    previous_value double,  -- Its value when the household was last seen before.
    label varchar,  -- The feature's name in reports.
    text varchar  -- The reason as a fact to check.
);
