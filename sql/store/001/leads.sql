-- One row per lead ever raised. A lead's facts follow the data until a visit closes it.
create table store.leads (
    lead_id varchar not null,  -- Unique, but unindexed: an index made each update a hundredfold slower.
    household_id varchar not null,
    episode integer not null,  -- Counts the household's leads.
    year integer not null,
    county varchar,
    township varchar,
    village varchar,
    kind varchar not null,
    priority integer not null,
    sources varchar[] not null,
    reasons varchar[] not null,
    measures varchar[] not null,
    budgeted boolean not null,
    income double,  -- These three are what a later worsening is judged against.
    state varchar,
    deprived varchar[],
    raised_on date not null,
    reported_on date,
    listed boolean not null  -- False once its reasons have gone without a visit.
);

-- One row per lead and rule that raised it, to tell a new reason from one already looked into.
create table store.lead_rules (
    lead_id varchar not null,
    rule varchar not null,
    since date not null
);
