-- One row per lead, a reason to visit a household. A household has at most one that is not closed.
create or replace table leads (
    lead_id varchar,  -- Stays the same from run to run.
    household_id varchar,
    year integer,  -- The wave that it rests on.
    county varchar,
    township varchar,
    village varchar,
    kind varchar,  -- structural if the shortfall is long-standing, else return_risk.
    priority integer,  -- 1, the most urgent, to 3.
    sources varchar[],  -- What raised it: check, list, forecast, worsened, distance, looks_unstable.
    reasons varchar[],  -- Facts to check on the visit.
    measures varchar[],  -- Help that fits its causes.
    status varchar,  -- new (in no report that went out), open, overdue or closed.
    budgeted boolean,  -- Whether it counts against the township's visit budget.
    raised_on date,  -- When it was raised.
    due_on date,  -- The last day before it is overdue; NULL while it is new.
    result varchar,  -- not_reached, no_risk, data_error, already_helped, proposed or gone.
    visited_on date  -- The visit's date, or the day that its result came in.
);
