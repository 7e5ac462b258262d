-- One row per check, from the settings or built in.
create or replace table checks (
    check_id varchar,  -- The check's name in the settings.
    position integer,  -- Its place in reports.
    category varchar,  -- The group that it is listed under.
    lead boolean,  -- Whether its finding is a reason to visit.
    cause varchar,  -- The cause that picks measures for such a lead.
    label varchar,  -- Its name in reports.
    instruction varchar,  -- What the reader should do about a finding.
    unjudged integer  -- Households of the latest waves for which blanks leave it undecided.
);
