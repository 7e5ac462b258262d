-- One row per area, year and indicator.
create or replace table indicator_measures (
    level varchar,
    county varchar,
    township varchar,
    village varchar,
    year integer,
    indicator varchar,
    dimension varchar,
    households integer,  -- The measured households; if a wave has none, all with an answer.
    deprived_households integer,  -- Those of them who are deprived in it.
    deprivation_rate double,  -- The uncensored headcount ratio: their weighted share.
    deprivation_rate_se double,  -- Its standard error.
    deprivation_rate_low double,  -- The lower end of its 95% interval.
    deprivation_rate_high double,  -- The upper end of its 95% interval.
    censored_rate double,  -- The share who are both poor and deprived in it.
    censored_rate_se double,  -- Its standard error.
    contribution double,  -- Its share of M0; NULL if nobody is poor.
    contribution_se double  -- Its standard error.
);
