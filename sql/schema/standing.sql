-- One row per household that has not left: where it stands now, and where it stood when last seen
-- before that. Leads are raised from this.
create or replace table standing (
    household_id varchar,
    year integer,  -- Its latest wave.
    county varchar,
    township varchar,
    village varchar,
    previous_year integer,  -- The wave before that in which it was seen.
    never_stable boolean,  -- Whether its last three waves have two known states, and no stable one.
    income double,  -- Income per head.
    previous_income double,  -- The same in the previous year.
    poverty_line double,  -- The year's poverty line.
    monitoring_line double,  -- The year's monitoring line.
    income_over_line double,  -- Income over the monitoring line; without one, the income itself.
    state varchar,  -- As in `states`.
    looks_unstable boolean,  -- As in `states`.
    previous_state varchar,  -- NULL if it came from another source than the present one.
    score double,  -- As in `scores`.
    grade varchar,  -- As in `scores`.
    previous_grade varchar  -- NULL if the township's indicators have changed since its last wave.
);
