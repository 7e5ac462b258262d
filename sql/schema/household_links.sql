-- One row per household that came from an earlier one: at least half of its first members were
-- last seen there. A split is neither a new case nor a success, and a new number is no departure.
create or replace table household_links (
    household_id varchar,
    year integer,  -- The first wave of the new household.
    earlier_household_id varchar,  -- The household that its members came from.
    kind varchar,  -- 'renumbered' if it alone took the earlier one's place, else 'split'.
    members integer  -- How many of its members came from there.
);
