-- One row per checked household, year and declared group. It starts empty.
create temp table group_members (
    household_id varchar, year integer, grouped_by varchar, value varchar
);
