-- One row per household and year, with a column for each feature. In every year a household
-- stands where it is now, under the area's current name.
create or replace table households (
    household_id varchar,
    year integer,
    county varchar,
    township varchar,
    village varchar,
    recorded_township varchar,  -- Its township in that year's export, after the settings' renames.
    recorded_village varchar,  -- Its village in that year's export.
    income double,  -- Income per head.
    size double,  -- Its people: the stated number, else the member rows.
    weight double,  -- Its sampling weight; 1 in a year without weights. NULL if blank or negative.
    poverty_line double,  -- The year's poverty line.
    monitoring_line double,  -- The year's monitoring line.
    row_hash ubigint  -- Changes whenever anything else in the row does.
);
