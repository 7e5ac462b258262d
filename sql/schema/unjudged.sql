-- One row per check in the settings and township: where blanks keep the check from working.
create or replace table unjudged (
    check_id varchar,  -- The check, as in `checks`.
    county varchar,
    township varchar,
    households integer  -- Those of its latest wave for which the check is undecided.
);
