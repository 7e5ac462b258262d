-- One row per feature that the models see.
create or replace table features (
    feature varchar,
    position integer,  -- Its place in the settings, from 1.
    dimension varchar,
    better varchar,  -- Which way is good: higher, lower, or NULL for neither.
    money boolean,  -- Whether `model_inputs` divides it by the year's poverty line.
    label varchar  -- Its name in reports.
);
