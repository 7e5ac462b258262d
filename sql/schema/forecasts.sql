-- One row per household that is not a case at its latest wave: its risk of being one at the next.
create or replace table forecasts (
    household_id varchar,
    year integer,  -- The wave that the forecast is made from.
    county varchar,
    township varchar,
    village varchar,
    rank integer,  -- 1 is most at risk, over the whole workspace.
    probability double,  -- Of being a case at the next wave; NULL with too little history.
    band varchar,  -- high, medium or low.
    next_grade varchar,  -- The likeliest deprivation grade at the next wave: high, medium or low.
    risk double  -- What the rank sorts by: the probability's log odds, or a simple rule's score.
);
