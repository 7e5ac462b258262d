-- One row per area, year and line that the year has: the Foster-Greer-Thorbecke measures.
create or replace table income_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    line varchar,  -- Which line: poverty or monitoring.
    threshold double,  -- Its value in that year.
    households integer,  -- The households whose income is known.
    poor_households integer,  -- Those of them below the line. One exactly on it is not.
    headcount double,  -- The share below the line.
    headcount_se double,  -- Its standard error.
    headcount_low double,  -- The lower end of its 95% interval.
    headcount_high double,  -- The upper end of its 95% interval.
    gap double,  -- The mean shortfall as a share of the line, over everybody.
    gap_se double,  -- Its standard error.
    severity double,  -- The mean squared shortfall.
    severity_se double  -- Its standard error.
);
