-- One row per household that has left the files, other than by a split or a new number.
create or replace table departures (
    household_id varchar,
    year integer,  -- The first wave that covers its village and lacks it.
    last_seen integer,  -- The last wave that holds it.
    county varchar,
    township varchar,
    village varchar,
    income double,  -- Its income per head when last seen.
    below_line boolean  -- Whether that was below the monitoring line.
);
