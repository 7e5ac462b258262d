-- One row per year in the data: its income lines.
create or replace table lines (
    year integer,
    poverty_line double,  -- Income below this is poor. NULL if the settings give none for the year.
    monitoring_line double,  -- Income below this is at risk. NULL if the settings give none.
    median_income double  -- The weighted median of the households' incomes per head.
);
