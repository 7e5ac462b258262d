-- One row per recipient and report version, reminder or notice to the operator. Times are UTC.
-- A report is attached when it is sent, so no row holds anything about a household.
create table store.outbox (
    mail_id integer not null,
    token uuid not null default uuid(),  -- Makes the Message-ID.
    kind varchar not null,  -- report, reminder or notice.
    recipient varchar not null,
    county varchar,
    township varchar,
    year integer,
    version varchar,
    new_leads integer,  -- As queued: the first copy to go out makes them no longer new.
    problems varchar[],  -- What a notice says.
    status varchar not null default 'pending',  -- pending, held, failed, sent or superseded.
    held_for varchar[] not null default [],
    released_for varchar[] not null default [],
    attempts integer not null default 0,
    tried_with varchar,  -- A digest of the settings at the last attempt.
    cause varchar,
    detail varchar,
    queued_on date not null,  -- By the run's calendar.
    queued_at timestamp not null,
    due_at timestamp,
    sent_at timestamp
);

-- One row per problem that the operator has been told of and that still stands.
create table store.told_problems (problem varchar not null);
