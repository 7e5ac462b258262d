-- One row per stage of the pipeline. A stage that was skipped or failed leaves its relations empty.
create or replace table stages (
    stage varchar,  -- The stage's name.
    status varchar,  -- done, skipped (too little data) or failed.
    reason varchar,  -- Why it was skipped or failed.
    problems json,  -- What it asked the officer to look at.
    fingerprint varchar,  -- A digest of its inputs. It reruns when they change.
    finished_at timestamp,  -- When it last ran.
    seconds double  -- How long that took.
);
