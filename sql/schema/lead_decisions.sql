-- One row per household that any source points to, with why it is or is not on the list.
create or replace table lead_decisions (
    household_id varchar,
    county varchar,
    township varchar,
    sources varchar[],  -- The sources that point to it.
    decision varchar  -- listed, over_budget, or dismissed (visited, and nothing new since).
);
