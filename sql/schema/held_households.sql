-- One row per household and year whose rows contradict each other. They are in no figure until
-- corrected, and the household has not left.
create or replace table held_households (
    household_id varchar,
    year integer
);
